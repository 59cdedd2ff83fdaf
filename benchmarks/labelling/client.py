"""The one HTTP client that drives both products. It is small, since it shares their processor."""

import http.client
import json
import re
import socket
from collections.abc import Mapping
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode

HOST = "127.0.0.1"
TIMEOUT_SECONDS = 600


class Failed(Exception):
    """A request got an error, or no reply."""


class Client:
    """One kept-alive connection, signed in by its token or else by its cookies."""

    def __init__(self, port: int, token: str = "") -> None:
        self.connection = http.client.HTTPConnection(HOST, port, timeout=TIMEOUT_SECONDS)
        self.headers = {"Authorization": f"Token {token}"} if token else {}
        self.cookies: dict[str, str] = {}

    def call(self, method: str, path: str, body: object = None) -> Any:
        content = None if body is None else json.dumps(body).encode()
        return json.loads(self._send(method, path, content, "application/json")[1])

    def get(self, path: str) -> str:
        reply, content = self._send("GET", path)
        self._keep_cookies(reply)
        return content.decode()

    def upload(self, path: str, content: bytes, kind: str) -> Any:
        return json.loads(self._send("POST", path, content, kind)[1])

    def download(self, path: str) -> bytes:
        return self._send("GET", path)[1]

    def submit(self, path: str, fields: Mapping[str, str]) -> None:
        """Opens a page and sends its form."""
        (csrf, *_) = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path))
        form = urlencode({**fields, "csrfmiddlewaretoken": csrf}).encode()
        reply, _ = self._send("POST", path, form, "application/x-www-form-urlencoded")
        if reply.status != http.client.FOUND:
            raise Failed(f"The form at {path} was not accepted.")
        self._keep_cookies(reply)

    def _send(
        self, method: str, path: str, content: bytes | None = None, kind: str = ""
    ) -> tuple[http.client.HTTPResponse, bytes]:
        try:
            self.connection.request(
                method, path, content, self.headers | ({"Content-Type": kind} if content else {})
            )
            # Label Studio's server writes a reply in pieces, and a delayed ACK would cost it 40 ms a request.
            self.connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            reply = self.connection.getresponse()
            received = reply.read()
        except (OSError, http.client.HTTPException) as error:
            self.connection.close()
            raise Failed(f"{method} {path}: {error!r}") from error
        if reply.status >= http.client.BAD_REQUEST:
            raise Failed(f"{method} {path}: {reply.status} {received[:300]!r}")
        return reply, received

    def _keep_cookies(self, reply: http.client.HTTPResponse) -> None:
        for header in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
        self.headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self.headers["X-CSRFToken"] = next(
            (self.cookies[name] for name in self.cookies if "csrf" in name), ""
        )
