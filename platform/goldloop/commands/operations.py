from pathlib import Path

from annotation.errors import Refused
from goldloop import home
from goldloop.commands.common import Commands, Options, command, operator, tell


def add_commands(commands: Commands) -> None:
    parser = command(commands, "backup", backup)
    parser.add_argument("file", type=Path, metavar="FILE", help="the zip file to write")

    parser = command(commands, "restore", restore, database=False)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--replace", action="store_true", help="even if there is data here")

    parser = command(commands, "delete", delete, project=True)
    parser.add_argument("--yes", action="store_true", help="without it, nothing is deleted")

    command(commands, "undelete", undelete, project=True)


def backup(options: Options) -> None:
    """Save all data to one file. The server can keep running."""
    from goldloop.backups import back_up

    back_up(options.file)
    tell(f"Saved {options.file}. It holds password hashes and the secret key, so keep it private.")


def restore(options: Options) -> None:
    """Put a backup in place. With DATABASE_URL set, this moves it to PostgreSQL."""
    home.set_django_up()
    from goldloop import backups

    backups.restore(options.file, options.replace)
    tell(f"Restored {options.file} to {home.data_folder()}.")


def delete(options: Options) -> None:
    """Delete a project. It can be brought back for 30 days."""
    from annotation.projects import deletion
    from annotation.wording import count

    actor = operator(options)
    project = actor.project
    if not options.yes:
        raise Refused(
            f"This would delete {project.slug}, with {count(project.item_count, 'item')}. Add --yes."
        )
    deletion.delete_project(actor, project.slug)
    print(f"Deleted. For {deletion.KEPT.days} days, `goldloop undelete {project.slug}` brings it back.")


def undelete(options: Options) -> None:
    """Bring a deleted project back."""
    from annotation.access import slug_of
    from annotation.projects import deletion

    project = deletion.restore_project(None, deletion.deleted_named(None, slug_of(options.project)))
    print(f"The project {project.slug} is back.")
