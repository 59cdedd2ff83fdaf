from pathlib import Path

from annotation.errors import Refused
from goldloop.commands.common import Commands, Options, command, operator, tell
from goldloop.commands.exports import write_bytes


def add_commands(commands: Commands) -> None:
    parser = command(commands, "release", release, project=True)
    parser.add_argument("name", metavar="NAME", help="such as v1.0. A new name freezes today's gold")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="writes its zip file")
    parser.add_argument("--real-names", action="store_true", help="in a new release, use no pseudonyms")
    parser.add_argument("--no-texts", action="store_true", help="in a new release, give each item's id alone")

    parser = command(commands, "erase", erase, project=True)
    parser.add_argument("--id", action="append", default=[], help="of a post; may be repeated")
    parser.add_argument("--author", action="append", default=[], help="may be repeated")
    parser.add_argument("--yes", action="store_true", help="without it, only says what would go")


def release(options: Options) -> None:
    """Freeze the gold as a citable release, or write out an earlier one."""
    from annotation.exports.queries import Sharing
    from annotation.releases import actions

    actor = operator(options)
    found = actor.project.releases.filter(name=options.name).first()
    if found is None or not options.output:
        found = actions.create_release(
            actor, options.name, Sharing(not options.real_names, not options.no_texts)
        )
        tell(
            f"Froze release {found}: "
            + ", ".join(f"{rows:,} {split}" for split, rows in found.rows.items())
            + " rows."
        )
    elif (options.real_names and found.pseudonymised) or (options.no_texts and found.with_texts):
        raise Refused(f"Release {found} was frozen with other options. Make a new one under another name.")
    if options.output:
        with actions.file_of(actor, found).open("rb") as file:
            write_bytes(iter(lambda: file.read(2**20), b""), options.output)
    print(found.checksum)


def erase(options: Options) -> None:
    """Erase posts, or all of an author's, everywhere and for good."""
    from annotation.erasure import actions, queries

    actor = operator(options)
    if not options.yes:
        reach = queries.reach_of(actor, options.id, options.author)
        raise Refused(f"This would erase {reach.summary}, for good. Add --yes to do it.")
    print(actions.erase(actor, options.id, options.author))
