"""The package as users get it: installed outside the checkout, running the demo."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from tests.installation import ROOT, Installation

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the environment's layout is that of POSIX")


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True, **options
    ).stdout


def install(folder, requirement):
    """A new environment with only Goldloop in it, which borrows this one's dependencies."""
    venv.create(folder / "env")
    python = folder / "env" / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", requirement)
    packages = Path(run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip())
    # A folder named in a .pth file has its own .pth files ignored, so the checkout stays off the path.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert run(python, "-c", "import annotation; print(annotation.__file__)", cwd=folder).startswith(
        str(packages)
    )
    return Installation(folder, program=(str(folder / "env" / "bin" / "goldloop"),))


def from_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("goldloop-*.whl"))


def from_git(folder):
    """A repository of the working tree, so that uncommitted changes are tested too."""
    repository = shutil.copytree(ROOT, folder / "repository", ignore=shutil.ignore_patterns(".*", "build"))
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All"],
    ):
        run("git", *command, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_the_installed_package_runs_the_demo(tmp_path, source):
    goldloop = install(tmp_path, source(tmp_path))
    goldloop.run("create", "real-work", "--codebook", "vaccine-ads")
    with goldloop.serving("demo"):
        links = dict(re.findall(r"(\w+): +(http\S+)", goldloop.log.read_text()))
        assert set(links) == {"Coordinator", "Annotator", "Researcher"}
        with httpx.Client(base_url=goldloop.address, follow_redirects=True, trust_env=False) as browser:
            banner = "model-written posts, invented metadata, simulated annotators"
            assert banner in browser.get(links["Coordinator"]).text
            assert browser.get("/static/goldloop/style.css").status_code == 200
            project = "/api/v1/projects/vaccine-attitudes"
            counts = browser.get(project).json()
            assert counts["distinct_items"] >= 500
            assert min(counts["disputed"], counts["gold"]) > 10
            assert [each["status"] for each in browser.get(f"{project}/rounds").json()["rounds"]] == [
                "closed",
                "open",
            ]
            assert browser.get(f"{project}/model").json()["questions"]["stance"]["test_items"] > 10
            assert "Start labelling" in browser.get(links["Annotator"]).text
            assert browser.get("/api/v1/projects/real-work").status_code == 404
    assert "The projects are: real-work." in goldloop.run("export", "vaccine-attitudes", fails=True).stderr
