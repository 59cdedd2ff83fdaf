"""Sets projects up through the server's own forms, which is far quicker than a command for each step."""

import csv
import html
import io
import json
import re
from itertools import count

import httpx

from tests.browser.window import Desk
from tests.installation import wait_for

PASSWORD = "correct horse battery"
CAST = {"ann": "annotator", "bob": "annotator", "cat": "annotator", "rita": "researcher"}
STANCE = [{"name": "stance", "labels": ["pro", "anti", "neutral"]}]
LINK = re.compile(r"/link/[\w-]+")


def posts(number):
    return [f"Post {index} about the clinic" for index in range(number)]


class Person(httpx.Client):
    def __init__(self, address):
        super().__init__(base_url=address, timeout=60, trust_env=False)

    def write(self, method, path, **arguments):
        token = next(value for name, value in self.cookies.items() if "csrf" in name)
        return self.request(method, path, headers={"X-CSRFToken": token}, **arguments)

    def submit(self, path, files=None, **fields):
        """Returns where the form leads."""
        response = self.write("POST", path, data=fields, files=files)
        assert response.status_code == 302, re.findall(r'role="alert">([^<]*)', response.text) or response
        return response.headers["Location"]

    def call(self, method, path, **body):
        return self.write(method, f"/api/v1/{path}", json=body).raise_for_status().json()


class Site:
    def __init__(self, installation):
        self.installation, self.address = installation, installation.address
        self.numbers, self.people = count(1), {}
        self.admin = self.accept("admin", installation.log.read_text())

    def accept(self, name, text_with_link):
        person, link = Person(self.address), LINK.search(text_with_link).group()
        person.get(link)
        person.submit(link, username=name, password=PASSWORD)
        self.people[name] = person
        return person

    def project(self, texts=(), questions=STANCE, encoder=None, test_share=0, **round_plan):
        """With the whole cast, and with a random round if there is a plan for one."""
        home = self.admin.submit(
            "/new",
            {"file": ("codebook.yaml", json.dumps({"questions": questions}, ensure_ascii=False))},
            title=f"Study {next(self.numbers)}",
            source="file",
            encoder=str(self.installation.folder / "no-encoder") if encoder is None else encoder,
            test_share=test_share,
            groups_duplicates="on",
        )
        project = Project(self, home)
        for name, role in CAST.items():
            self.admin.submit(f"{home}people", name=name, role=role)
            if name not in self.people:
                self.accept(name, self.admin.get(f"{home}people").text)
        if texts:
            rows = [text if isinstance(text, dict) else {"text": text} for text in texts]
            project.upload([{"id": f"i{index}", **row} for index, row in enumerate(rows)])
        if round_plan:
            project.start_round(**round_plan)
        return project


class Project:
    def __init__(self, site, home):
        self.site, self.home, self.admin = site, home, site.admin
        self.api = f"projects/{home.split('/')[2]}"

    def upload(self, rows, kind="items"):
        table = io.StringIO()
        writer = csv.DictWriter(table, rows[0])
        writer.writeheader()
        writer.writerows(rows)
        page = self.admin.submit(f"{self.home}import", {"file": ("rows.csv", table.getvalue())}, kind=kind)
        wait_for(lambda: "data-live" not in self.admin.get(page).text)
        assert "failed" not in (text := self.admin.get(page).text), text

    def start_round(self, **plan):
        return self.admin.call("POST", f"{self.api}/rounds", **{"selection": "random", **plan})

    def rounds(self):
        return self.admin.get(f"/api/v1/{self.api}/rounds").json()["rounds"]

    def answer_all(self, name, choose):
        """`choose` turns an item into the body of its answer."""
        person, answered = self.site.people[name], 0
        while held := person.call("POST", f"{self.api}/next")["assignments"]:
            for each in held:
                person.call("PUT", f"assignments/{each['id']}/answer", **choose(each["item"]))
            answered += len(held)
        return answered

    def export(self, what):
        wanted = {"what": what, "pseudonymise": "false"}
        response = self.site.people["rita"].get(f"/api/v1/{self.api}/export", params=wanted)
        return [json.loads(line) for line in response.raise_for_status().text.split("\n") if line]

    def labels(self):
        return {row["text"]: row["label"] for row in self.export("answers")}

    def revisions(self, text):
        """Every stored answer to an item, as its history shows them."""
        key = next(row["id"] for row in self.export("items") if row["text"] == text)
        page = self.site.people["rita"].get(f"{self.home}corpus/item", params={"id": key}).text
        found = re.findall(r"</b> (?:answered|changed their answer to) <span[^>]*>([^<]*)", page)
        return list(map(html.unescape, found))

    def open(self, windows, path="", name="admin", **options):
        page = windows.open(self.site.address, self.site.people[name], **options)
        page.goto(self.home + path)
        return page

    def desk(self, windows, name="ann", **options):
        return Desk(self.open(windows, "label", name, **options))
