import getpass
import os
import sys

from goldloop.commands.common import Commands, Options, command, operator, print_table, progress_bar, tell


def add_commands(commands: Commands) -> None:
    about = "Move a project in from Label Studio, or have a round labelled there."
    own = commands.add_parser("label-studio", help=about, description=about).add_subparsers(
        title="commands", metavar="COMMAND", required=True
    )
    command(own, "connect", connect).add_argument("address", metavar="URL")
    command(own, "disconnect", disconnect)
    command(own, "projects", projects)

    parser = command(own, "move", move)
    parser.add_argument("number", type=int, metavar="ID", help="the project's id there")
    parser.add_argument("--name", default="", help="of the project here (default: its title there)")
    parser.add_argument("--language", default="", metavar="xx", help="of the texts (default: en)")

    command(own, "send", send, project=True).add_argument("round", type=int, metavar="ROUND")
    command(own, "pull", pull, project=True).add_argument(
        "round", type=int, nargs="?", metavar="ROUND", help="default: all, and the project it came from"
    )
    command(own, "push", push, project=True).add_argument(
        "round", type=int, nargs="?", metavar="ROUND", help="default: the project it came from"
    )
    command(own, "interface", interface, project=True)


def connect(options: Options) -> None:
    """Set the server. The token is asked for, or read from LABEL_STUDIO_API_KEY or standard input."""
    from annotation.labelstudio import actions

    # Not an option, which would stay in the shell's history and show in the list of processes.
    token = os.environ.get("LABEL_STUDIO_API_KEY") or (
        getpass.getpass("Access token: ") if sys.stdin.isatty() else sys.stdin.readline()
    )
    actions.set_server(options.address, token)
    print("Label Studio is connected.")


def disconnect(options: Options) -> None:
    """Remove the server's address and token."""
    from annotation.labelstudio import actions

    actions.forget_server()
    print("The address and the token are removed.")


def projects(options: Options) -> None:
    """List the projects that can be moved in."""
    from annotation.labelstudio import actions, queries

    movable = queries.not_linked(actions.projects_there())
    print_table(
        [("Id", "Tasks", "Title"), *((str(each.number), f"{each.tasks:,}", each.title) for each in movable)]
    )


def move(options: Options) -> None:
    """Make a project of one there, with its codebook, tasks, annotations and predictions."""
    from annotation.access import Actor
    from annotation.labelstudio import actions

    project, notes = actions.adopt(options.number, options.name, options.language)
    print(f"Created the project {project.slug}.", flush=True)
    for note in notes:
        tell(note)
    with progress_bar() as report:
        summary = actions.pull(Actor.operator(project), None, report)
    print(summary)


def _exchange(what: str, options: Options) -> None:
    from annotation.labelstudio.actions import EXCHANGES

    with progress_bar() as report:
        summary = EXCHANGES[what](operator(options), options.round, report)
    print(summary)


def send(options: Options) -> None:
    """Have a round labelled there, and not here."""
    _exchange("send", options)


def pull(options: Options) -> None:
    """Fetch the answers that are new."""
    _exchange("pull", options)


def push(options: Options) -> None:
    """Show the model's predictions there. Answers given with them in view are not independent."""
    _exchange("push", options)


def interface(options: Options) -> None:
    """Print the labelling interface that fits `export --format label-studio`."""
    from annotation.labelstudio import queries

    print(queries.config_of(operator(options).project))
