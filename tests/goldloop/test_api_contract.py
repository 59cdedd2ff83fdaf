"""The real server against its own schema, and against the example in its docs."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.installation import ROOT, Installation, released

# `make fuzz` asks for more.
EXAMPLES = os.environ.get("GOLDLOOP_FUZZ_EXAMPLES", "5")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# These would take the project, or its caller's token or role, from under the other calls.
LEFT_OUT = "projects_delete|accounts_revoke_token|accounts_password_link"
SETTINGS = """
[parameters]
"path.project" = "study"
"path.release" = "v1"
"path.member" = 3
"path.number" = 1
"path.question" = 1
"path.label" = 2
"path.job" = 1
"path.name" = "prevalence"
"path.kind" = "groups"
"query.id" = "p0"
"query.question" = "stance"
"""


def test_the_notebook_example_ends_in_a_data_frame(tmp_path, monkeypatch):
    served = Installation(tmp_path)
    rows = "".join(
        f"{number},post {number},{('true', 'false')[number % 2] * (number < 130)}\n" for number in range(150)
    )
    served.run("create", "ads", "--codebook", "hpv-misinformation")
    served.run("import", "ads", served.write("gold.csv", f"id,text,veracity\n{rows}"), "--as", "gold")
    example = re.search(
        r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL
    )[1]
    monkeypatch.setenv(
        "GOLDLOOP_TOKEN",
        served.run("invite", "ads", "rita", "--role", "researcher", "--token").stdout.strip(),
    )
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    names = {}
    with served.serving("serve", "--no-worker"):
        exec(example.replace("http://127.0.0.1:8000", served.address), names)
    assert names["gold"]["veracity"].value_counts().to_dict() == {"true": 65, "false": 65}
    assert names["gold"]["id"][0] == "0"
    assert len(names["items"]) == 150


def test_schemathesis_finds_no_server_error_or_mismatch(tmp_path):
    """No worker runs and the caller is no administrator, so nothing that it makes up reaches another host."""
    served = Installation(tmp_path, GOLDLOOP_REQUESTS_PER_MINUTE="1000000")
    (tmp_path / "released").mkdir()
    released(tmp_path / "released").run("backup", tmp_path / "study.zip")
    served.run("restore", "study.zip")
    served.run("release", "study", "v1")
    token = served.run("invite", "study", "cora", "--role", "coordinator", "--token").stdout.strip()
    served.write("schemathesis.toml", SETTINGS)
    command = [
        *(Path(sys.executable).parent / "schemathesis", "run", f"{served.address}/api/v1/schema"),
        *("--header", f"Authorization: Token {token}", "--checks", CHECKS, "--max-examples", EXAMPLES),
        *("--phases", "fuzzing" if int(EXAMPLES) < 20 else "coverage,fuzzing", "--seed", "0"),
        *(
            "--exclude-operation-id-regex",
            LEFT_OUT,
            "--suppress-health-check",
            "all",
            "--generation-database",
            "none",
        ),
    ]
    environment = os.environ | {"NO_PROXY": "127.0.0.1"}
    with served.serving("serve", "--no-worker"):
        done = subprocess.run(command, cwd=served.folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout.partition("= FAILURES =")[2][:8000] or done.stdout[-8000:]
