from goldloop import home
from goldloop.commands.common import (
    STRATEGIES,
    Commands,
    Options,
    command,
    names,
    operator,
    progress_bar,
    tell,
)


def add_commands(commands: Commands) -> None:
    parser = command(commands, "create", create, project=True)
    parser.add_argument(
        "--codebook",
        required=True,
        metavar="FILE_OR_PRESET",
        help="a YAML file, a labelled table, Label Studio's XML, or a preset's name",
    )
    parser.add_argument(
        "--questions", type=names, default=[], metavar="A,B", help="the columns of a table that hold labels"
    )
    parser.add_argument(
        "--language", default="", metavar="xx", help="of the texts (default: the codebook's, or en)"
    )
    parser.add_argument("--encoder", default="", metavar="NAME", help="a Hugging Face name or a folder")
    parser.add_argument("--test-share", type=float, default=0.2, help="share kept for testing (default: 0.2)")
    parser.add_argument("--no-grouping", action="store_true", help="label equal texts separately")

    parser = command(commands, "invite", invite, project=True)
    parser.add_argument("user", metavar="USER")
    parser.add_argument("--role", required=True, choices=("annotator", "coordinator", "researcher"))
    parser.add_argument("--token", action="store_true", help="print an API token in place of a link")

    parser = command(commands, "round", draw_round, project=True)
    parser.add_argument(
        "--size", type=int, required=True, metavar="N", help="items in all, test items included"
    )
    parser.add_argument("--overlap", type=int, default=1, metavar="K", help="people per item (default: 1)")
    parser.add_argument(
        "--overlap-share", type=float, default=1, help="share of items that get K (default: 1)"
    )
    parser.add_argument("--select", choices=("auto", *STRATEGIES, "search", "coverage"))
    parser.add_argument("--search", default="", metavar="WORDS", help="draw among the items that match")
    parser.add_argument("--kind", default="label", choices=("label", "validation", "final", "qualification"))
    parser.add_argument(
        "--people", type=names, default=[], metavar="A,B", help="only these label (default: all)"
    )
    parser.add_argument("--quota", type=int, metavar="N", help="most items per person")
    parser.add_argument(
        "--extra-opinion", action="store_true", help="ask one more person when answers differ"
    )
    parser.add_argument("--suggestions", action="store_true", help="show the model's label; not independent")
    parser.add_argument(
        "--check-share", type=float, default=0, help="share of hidden check items (default: 0)"
    )
    parser.add_argument(
        "--pass-mark", type=float, default=0.8, help="for qualification and checks (default: 0.8)"
    )
    parser.add_argument(
        "--requires", type=int, metavar="ROUND", help="a qualification that annotators must pass"
    )
    parser.add_argument("--seed", type=int, help="makes the draw repeatable")

    parser = command(commands, "close", close_round, project=True)
    parser.add_argument("number", type=int, metavar="ROUND")


def create(options: Options) -> None:
    """Make a project."""
    from pathlib import Path

    from annotation.codebooks import from_file
    from annotation.labelstudio.actions import create_with_config
    from annotation.projects.actions import Setup, create_project

    # The worker does not share this process's working folder.
    folder = Path(options.encoder).expanduser()
    encoder = str(folder.resolve()) if options.encoder and folder.is_dir() else options.encoder
    found = from_file.load(options.codebook, options.questions)
    setup = Setup(
        options.project,
        found.codebook,
        options.language,
        encoder,
        options.test_share,
        not options.no_grouping,
    )
    print(f"Created the project {create_with_config(create_project, setup, found.studio_config).slug}.")
    for note in found.notes:
        tell(note)


def invite(options: Options) -> None:
    """Give someone a role, and print a one-time link that sets their password."""
    from annotation.accounts.actions import LINK_LIFETIME, create_token
    from annotation.projects import actions

    actor = operator(options)
    member = actions.invite(actor, options.user, options.role)
    if options.token and member.user:
        print(create_token(member.user))
    else:
        tell(f"Send {member.name} this link. It works once, within {LINK_LIFETIME.days} days.")
        print(home.address() + actions.password_link(actor, member))


def draw_round(options: Options) -> None:
    """Draw a round and open it."""
    import numpy as np

    from annotation.rounds import actions, queries
    from annotation.wording import count

    same = (
        "size",
        "kind",
        "overlap",
        "overlap_share",
        "quota",
        "extra_opinion",
        "suggestions",
        "check_share",
        "pass_mark",
        "requires",
    )
    plan = actions.Plan(
        selection=options.select or ("search" if options.search else "auto"),
        criteria={"search": options.search} if options.search else {},
        people=dict.fromkeys(options.people),
        **{name: getattr(options, name) for name in same},
    )
    rng = None if options.seed is None else np.random.default_rng(abs(options.seed))
    with progress_bar() as report:
        round = actions.draw_round(operator(options), plan, report, rng)
    drawn = ", ".join(f"{items:,} {title.lower()}" for title, items in queries.strategies_in(round))
    print(f"{round} is open with {count(round.size, 'item')}: {drawn}.")
    for note in filter(None, [round.note, *queries.obstacles(round)]):
        tell(note)


def close_round(options: Options) -> None:
    """Close a round before it is full. Partly answered items go to review."""
    from annotation.errors import Refused
    from annotation.rounds import actions

    actor = operator(options)
    round = actor.project.rounds.filter(number=options.number).first()
    if round is None:
        raise Refused(f"There is no round {options.number}.")
    actions.close_round(actor, round)
    print(f"Round {options.number} is closed.")
