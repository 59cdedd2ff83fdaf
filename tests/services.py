"""A PostgreSQL and a Redis of our own, on loopback and in a temporary folder.

`python -m tests.services COMMAND...` runs a command with DATABASE_URL and REDIS_URL pointing at them.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import redis


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def new_database(url):
    """An empty database on the same server, and its address."""
    name = f"goldloop_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


class Service:
    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="goldloop-service-")), free_port()
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass


class Postgres(Service):
    def __init__(self, durable=False):
        self.options = "" if durable else "-c fsync=off"

    def _run(self, program, *arguments):
        # Debian keeps these programs off the path, and they refuse to run as root.
        path = shutil.which(program) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
        user = "postgres" if os.geteuid() == 0 else None
        subprocess.run([path, *arguments], check=True, user=user, cwd=self.folder, stdout=subprocess.DEVNULL)

    def prepare(self):
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
        self._run(
            "initdb",
            "-D",
            "data",
            "-U",
            "goldloop",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        )
        self.url = f"postgres://goldloop@127.0.0.1:{self.port}/postgres"

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' {self.options}"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        """As a crash would: the next start has to recover."""
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")


class Redis(Service):
    def start(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", "", "--dir", self.folder]
        self.process = subprocess.Popen(["redis-server", *options], stdout=subprocess.DEVNULL)
        self.url = f"redis://127.0.0.1:{self.port}/0"
        while True:
            try:
                return redis.Redis.from_url(self.url).ping()
            except redis.ConnectionError:
                assert self.process.poll() is None, "Redis did not start"
                time.sleep(0.05)

    def stop(self):
        """All that it held is lost."""
        self.process.kill()
        self.process.wait()


if __name__ == "__main__":
    with Postgres() as database, Redis() as queue:
        addresses = {"DATABASE_URL": database.url, "REDIS_URL": queue.url}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | addresses).returncode)
