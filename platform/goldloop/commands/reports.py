import sys
from pathlib import Path

from annotation.errors import Refused
from annotation.reports.catalogue import OPTIONS, REPORTS
from goldloop.commands.common import Commands, Options, command, operator, print_json, progress_bar, tell

LISTS = {"groups": "the columns name and group", "lexicon": "the columns effect and category"}


def add_commands(commands: Commands) -> None:
    parser = command(commands, "report", report, project=True)
    parser.add_argument("name", choices=list(REPORTS), metavar="NAME", help=", ".join(REPORTS))
    parser.add_argument("--json", action="store_true", help="print the figures, in place of the HTML page")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="where the HTML page goes")
    parser.add_argument(
        "--files", type=Path, metavar="FOLDER", help="write the page, CSV tables and SVG and PNG charts"
    )
    for name, option in OPTIONS.items():
        users = ", ".join(each for each, entry in REPORTS.items() if name in entry.options)
        action = "store_true" if option.kind == "flag" else "store"
        parser.add_argument(f"--{name.replace('_', '-')}", action=action, help=f"{option.help} ({users})")
    for kind, columns in LISTS.items():
        parser.add_argument(
            f"--{kind}", type=Path, metavar="FILE", help=f"with {columns}; kept for later reports"
        )


def report(options: Options) -> None:
    """Make a report, as one HTML file or as JSON. Options that are left out are found from the project."""
    from annotation.reports import actions, downloads, lists, queries
    from annotation.reports.forms import ReportForm

    actor, entry = operator(options), REPORTS[options.name]
    given = {name: value for name in (*OPTIONS, *LISTS) if (value := getattr(options, name))}
    for name in given.keys() - {*entry.options, entry.list_kind}:
        raise Refused(f"The report {options.name} has no option --{name.replace('_', '-')}.")
    chosen = ReportForm(actor.project, options.name, given).options()
    if entry.list_kind in given:
        actions.save_list(actor, entry.list_kind, lists.read_list(given[entry.list_kind], entry.list_kind))
    with progress_bar() as progress:
        content = queries.content_for(actor, actions.make_report(actor, options.name, chosen, progress))
    if options.json:
        print_json(content)
    else:
        tell("\n".join(content["finding"]))
    files = {options.files / name: name for name in downloads.file_names(content)} if options.files else {}
    if options.files:
        options.files.mkdir(parents=True, exist_ok=True)
    if options.output:
        files[options.output] = downloads.PAGE
    elif not options.json and not options.files:
        if not sys.stdout.isatty():
            sys.stdout.write(downloads.file_of(actor.project, content, downloads.PAGE).decode())
            return
        files[Path(f"{actor.project.slug}-{options.name}.html")] = downloads.PAGE
    for path, name in files.items():
        path.write_bytes(downloads.file_of(actor.project, content, name))
    if files:
        tell(f"Wrote {options.files or next(iter(files))}")
