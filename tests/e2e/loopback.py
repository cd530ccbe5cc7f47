"""A server on this machine that stands in for GitHub's REST API and for Stryker's dashboard, by their documentation."""

import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

TOKEN = "secret-of-the-workflow"
READ_ONLY_TOKEN = "secret-of-a-fork"
DASHBOARD_KEY = "secret-of-the-dashboard"
REPOSITORY = "shop/cart"
PULL_REQUEST = 7
MOST_FIELD_BYTES = 65535


@dataclass
class Fault:
    """The answer to the next request that matches. With `takes_effect`, the request is carried out first."""

    request: str
    status: int  # 0 drops the connection
    headers: dict[str, str] = field(default_factory=dict)
    message: str = "Try later"
    takes_effect: bool = False


@dataclass
class Seen:
    line: str
    body: dict | None
    at: float


class Refusal(Exception):
    pass


def require(condition: object, status: int, message: str) -> None:
    if not condition:
        raise Refusal(status, message)


def check_annotation(annotation: dict) -> None:
    require({"path", "start_line", "end_line", "annotation_level", "message"} <= annotation.keys(), 422, "incomplete")
    require(annotation["annotation_level"] in {"notice", "warning", "failure"}, 422, "bad level")
    is_one_line = annotation["start_line"] == annotation["end_line"]
    require(is_one_line or not {"start_column", "end_column"} & annotation.keys(), 422, "columns need one line")
    require(len(annotation.get("title", "")) <= 255 and len(annotation["message"].encode()) <= 65536, 422, "too long")


class Loopback(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.checks: list[dict] = []
        self.annotations: dict[int, list[dict]] = {}
        self.comments: list[dict] = []
        self.uploads: dict[str, dict] = {}
        self.faults: list[Fault] = []
        self.seen: list[Seen] = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self) -> None:
        self.shutdown()
        self.server_close()

    def proxy_variables(self) -> dict[str, str]:
        """With these, a request for any other host comes here, and is refused."""
        values = dict.fromkeys(["http_proxy", "https_proxy", "all_proxy"], self.address) | {"no_proxy": "127.0.0.1"}
        return values | {name.upper(): value for name, value in values.items()}

    def workflow_variables(self, folder: Path, commit: str, head_repository: str = REPOSITORY) -> dict[str, str]:
        """What a runner sets for a step. Its files are in `folder`."""
        sides = {
            "head": {"sha": commit, "repo": {"full_name": head_repository}},
            "base": {"repo": {"full_name": REPOSITORY}},
        }
        (folder / "event.json").write_text(json.dumps({"pull_request": {"number": PULL_REQUEST, **sides}}))
        return {
            "GITHUB_ACTIONS": "true",
            "GITHUB_API_URL": f"{self.address}/api/v3",
            "GITHUB_SERVER_URL": self.address,
            "GITHUB_REPOSITORY": REPOSITORY,
            "GITHUB_RUN_ID": "99",
            "GITHUB_BASE_REF": "main",
            "GITHUB_WORKFLOW_REF": f"{REPOSITORY}/.github/workflows/mutants.yml@refs/pull/{PULL_REQUEST}/merge",
            "GITHUB_EVENT_PATH": str(folder / "event.json"),
            "GITHUB_OUTPUT": str(folder / "outputs.txt"),
            "GITHUB_STEP_SUMMARY": str(folder / "summary.md"),
            "GITHUB_TOKEN": TOKEN if head_repository == REPOSITORY else READ_ONLY_TOKEN,
            "GH_TOKEN": "",
        }

    def lines(self, start: str = "") -> list[str]:
        return [seen.line for seen in self.seen if seen.line.startswith(start)]

    def add_check(self, fields: dict) -> dict:
        number = 5_000_000_000 + len(self.checks)
        check = {"id": number, "html_url": f"{self.address}/{REPOSITORY}/runs/{number}"}
        self.annotations[number] = []
        self.change_check(check, fields)
        self.checks.append(check)
        return check

    def change_check(self, check: dict, fields: dict) -> dict:
        require(fields.get("status") != "completed" or "conclusion" in fields, 422, "no conclusion")
        if "output" in fields:
            output = dict(fields["output"])
            annotations = output.pop("annotations", [])
            require({"title", "summary"} <= output.keys(), 422, "output needs a title and a summary")
            require(all(len(text.encode()) <= MOST_FIELD_BYTES for text in output.values()), 422, "too many bytes")
            require(len(annotations) <= 50, 422, "more than 50 annotations")
            for annotation in annotations:
                check_annotation(annotation)
            self.annotations[check["id"]] += annotations
            fields = fields | {"output": output}
        check |= fields
        return check

    def add_comment(self, body: str) -> dict:
        self.comments.append({"id": 6_000_000_000 + len(self.comments), "body": body})
        return self.comments[-1]


class Handler(BaseHTTPRequestHandler):
    server: Loopback

    def log_message(self, *_: object) -> None:
        pass

    def page(self, items: list[dict]) -> list[dict]:
        size, number = min(int(self.query.get("per_page", 30)), 100), int(self.query.get("page", 1))
        last = max(1, -(-len(items) // size))
        pages = {"prev": number - 1, "last": last, "next": number + 1}
        links = [
            f'<{self.server.address}{urlsplit(self.path).path}?{urlencode(self.query | {"page": page})}>; rel="{name}"'
            for name, page in pages.items()
            if 1 <= page <= last and page != number
        ]
        self.reply_headers |= {"Link": ", ".join(links)} if links else {}
        return items[(number - 1) * size : number * size]

    def github(self, route: str, body: dict) -> tuple[int, object]:
        server = self.server
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        require(self.headers.get("User-Agent"), 403, "Request forbidden by administrative rules")
        require(token in {TOKEN, READ_ONLY_TOKEN}, 401, f"Bad credentials: {token}")
        require(token == TOKEN or self.command == "GET", 403, "Resource not accessible by integration")
        by_id = {str(item["id"]): item for item in server.checks + server.comments}
        if "comments" in route and body:
            require(len(body["body"]) <= 65536, 422, "Body is too long")
        if found := re.fullmatch(r"GET commits/(\w+)/check-runs", route):
            runs = [
                run
                for run in server.checks
                if run["head_sha"] == found[1] and self.query.get("check_name", run["name"]) == run["name"]
            ]
            return 200, {"total_count": len(runs), "check_runs": self.page(runs)}
        if route == "POST check-runs":
            require({"name", "head_sha"} <= body.keys(), 422, "a check needs a name and a commit")
            return 201, server.add_check(body)
        if found := re.fullmatch(r"PATCH check-runs/(\d+)", route):
            return 200, server.change_check(by_id[found[1]], body)
        if found := re.fullmatch(r"GET check-runs/(\d+)/annotations", route):
            return 200, self.page(server.annotations[int(found[1])])
        if route == f"GET issues/{PULL_REQUEST}/comments":
            return 200, self.page(server.comments)
        if route == f"POST issues/{PULL_REQUEST}/comments":
            return 201, server.add_comment(body["body"])
        if found := re.fullmatch(r"PATCH issues/comments/(\d+)", route):
            by_id[found[1]].update(body)
            return 200, by_id[found[1]]
        raise Refusal(404, "Not Found")

    def carry_out(self, body: dict) -> tuple[int, object]:
        path = urlsplit(self.path).path
        try:
            if self.command == "PUT" and path.startswith("/api/reports/"):
                require(self.headers.get("X-Api-Key") == DASHBOARD_KEY, 401, "Invalid API key")
                self.server.uploads[self.path] = body
                return 200, {"href": self.server.address + self.path.removeprefix("/api")}
            found = re.fullmatch(rf"/api/v3/(?:repos/{REPOSITORY}|repositories/1)/(.*)", path)
            require(found, 404, "Not Found")
            return self.github(f"{self.command} {found[1]}", body)
        except Refusal as refusal:
            return refusal.args[0], {"message": refusal.args[1]}

    def answer(self) -> None:
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(content) if content else None
        line = f"{self.command} {self.path.removeprefix(f'/api/v3/repos/{REPOSITORY}/')}"
        self.server.seen.append(Seen(line, body, time.time()))
        self.query = dict(parse_qsl(urlsplit(self.path).query))
        self.reply_headers: dict[str, str] = {}
        fault = next((fault for fault in self.server.faults if re.match(fault.request, line)), None)
        if not fault or fault.takes_effect:
            status, value = self.carry_out(body)
        if fault:
            self.server.faults.remove(fault)
            status, value, self.reply_headers = fault.status, {"message": fault.message}, fault.headers
        if status:
            content = json.dumps(value).encode()
            self.send_response(status)
            for name, text in (self.reply_headers | {"Content-Length": str(len(content))}).items():
                self.send_header(name, text)
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST = do_PATCH = do_PUT = do_CONNECT = answer
