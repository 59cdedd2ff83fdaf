"""As much of Label Studio's API as Goldloop calls. tests/label_studio/ uses the real one."""

import json
import re
from itertools import count

import httpx

ADDRESS, TOKEN = "http://127.0.0.1:9", "0123456789abcdef"


class FakeStudio:
    def __init__(self):
        self.projects, self.tasks, self.users = {}, [], []
        self.ids, self.clock = count(1), count(10)
        self.failing = ""
        """The end of a path: the next POST to it is carried out, and then answered with an error."""

    def client(self):
        return httpx.Client(transport=httpx.MockTransport(self.answer))

    def now(self):
        return f"2021-04-03T09:30:00.{next(self.clock):06}Z"

    def add_project(self, **settings):
        number = next(self.ids)
        self.projects[number] = {"id": number, "created_at": self.now(), **settings}
        return self.projects[number]

    def add_task(self, project, data):
        self.tasks.append(
            {"id": next(self.ids), "project": project, "data": data, "annotations": [], "predictions": []}
        )
        return self.tasks[-1]

    def annotate(self, task, person, *result, **details):
        email = f"{person}@example.org"
        self.users += [email] * (email not in self.users)
        annotation = {"completed_by": self.users.index(email) + 1, "result": list(result), "lead_time": 2}
        task["annotations"].append(
            annotation | {"created_at": self.now(), "updated_at": self.now()} | details
        )
        return task["annotations"][-1]

    def answer(self, request):
        if request.headers["Authorization"] != f"Token {TOKEN}":
            return httpx.Response(401, json={"detail": f"Invalid {request.headers['Authorization']}"})
        path = request.url.path.rstrip("/")
        number = int(found[1]) if (found := re.search(r"/(\d+)", path)) else None
        if number and number not in self.projects:
            return httpx.Response(404, json={"detail": "Not found."})
        body = self.call(f"{request.method} {re.sub(r'/[0-9]+', '/N', path)}", number, request)
        if self.failing and request.method == "POST" and path.endswith(self.failing):
            self.failing = ""
            return httpx.Response(502)
        return httpx.Response(200, json=body)

    def call(self, route, number, request):
        sent = json.loads(request.content or "null")
        match route:
            case "GET /api/users":
                return [{"id": at, "email": email} for at, email in enumerate(self.users, 1)]
            case "GET /api/projects":
                return {"count": len(self.projects), "next": None, "results": list(self.projects.values())}
            case "POST /api/projects":
                return self.add_project(**sent)
            case "GET /api/projects/N" | "PATCH /api/projects/N":
                self.projects[number] |= sent or {}
                return self.projects[number]
            case "POST /api/projects/N/import":
                return {"task_count": len([self.add_task(number, task["data"]) for task in sent])}
            case "POST /api/projects/N/import/predictions":
                for each in sent:
                    next(task for task in self.tasks if task["id"] == each["task"])["predictions"].append(
                        each
                    )
                return {"created": len(sent)}
            case "GET /api/tasks":
                project, page, size = (
                    int(request.url.params[name]) for name in ("project", "page", "page_size")
                )
                tasks = [task for task in self.tasks if task["project"] == project]
                return {"tasks": tasks[(page - 1) * size : page * size], "total": len(tasks)}
        raise NotImplementedError(route)
