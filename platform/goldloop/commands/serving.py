import os

from goldloop import home
from goldloop.commands.common import Commands, Options, command, tell

LOOPBACK = "127.0.0.1"


def add_commands(commands: Commands) -> None:
    parser = command(commands, "demo", demo, database=False)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--reset", action="store_true", help="start again from the sample as it comes")

    parser = command(commands, "serve", serve, database=False)
    parser.add_argument(
        "--host", default=LOOPBACK, help="0.0.0.0 lets other machines in (default: this one only)"
    )
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--no-worker", action="store_true", help="leave jobs to workers that run elsewhere")

    command(commands, "worker", worker)


def serve(options: Options) -> None:
    """Run the web server and its worker."""
    from goldloop import server

    with server.listen(options.host, options.port) as (sockets, address):
        home.start_django()
        from annotation.accounts.actions import has_administrator, issue_link
        from annotation.models import Link

        tell(f"Goldloop is at {address}, with its data in {home.data_folder()}")
        if not has_administrator():
            print(
                f"Create the first administrator: {address}{issue_link(Link.Purpose.SETUP, None)}", flush=True
            )
        server.serve(sockets, address, not options.no_worker)


def demo(options: Options) -> None:
    """Build the sample project, serve it, and print sign-in links."""
    from goldloop import demo_home, server

    # A folder of its own, so that the demo's open accounts never stand beside real work.
    os.environ["GOLDLOOP_HOME"] = str(home.data_folder() / "demo")
    os.environ["GOLDLOOP_DEMO"] = "1"
    for name in ("GOLDLOOP_URL", "DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    with server.listen(LOOPBACK, options.port) as (sockets, address), demo_home.prepared(options.reset):
        from annotation.demo.actions import sign_in_links

        tell("The demo is ready. Open a link, and press Ctrl+C here when you are done.")
        for role, path in sign_in_links().items():
            print(f"{role + ':':<13}{address}{path}", flush=True)
        server.serve(sockets, address)


def worker(options: Options) -> None:
    """Run a further worker."""
    from annotation.jobs.worker import work

    tell(f"Working for {home.data_folder()}")
    work(lambda: True)
