"""rummy profile"""

import argparse
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ..paths import user_path
from ..store.profile_file import BadProfileFile, unpack_profile_file, write_profile_file
from ..store.profiles import Profile, Profiles
from ..table.protocol.limits import MAX_NAME
from ..table.protocol.text import folded
from .errors import CommandError, Exit
from .options import accept_plain, text_up_to
from .records import profile_named

_SUFFIX = ".rummy-profile"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("action", type=str.lower, choices=("export", "import"), help="write a profile to a file, or read one in")
    add("file", nargs="?", metavar="FILE", type=user_path, help=f"default for export: NAME{_SUFFIX}, in this folder")
    add("--name", type=text_up_to(MAX_NAME), help="the profile to export; or the name that it is to have here")
    add("--replace", action="store_true", help="on import, set aside the profile here that has its name or its key")
    accept_plain(parser)


def run(args: argparse.Namespace) -> int:
    if args.action == "export":
        _export(args.name, args.file or Path.cwd())
    elif args.file is None:
        raise CommandError("Name the file that `rummy profile export` wrote: rummy profile import FILE")
    else:
        _import(args.file, args.name, args.replace)
    return Exit.OK


def _export(name: str | None, path: Path) -> None:
    profile = profile_named(name)
    if profile is None:
        raise CommandError("Nobody has played on this computer yet, so there is no profile to export.")
    if path.is_dir():
        path /= profile.folder.name.removeprefix("p-") + _SUFFIX
    if path.exists() or path.is_symlink():
        raise CommandError(f"{path} exists already. Delete it, or give another name.")
    try:
        with closing(profile):
            write_profile_file(profile, path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}. Give another place.", Exit.SYSTEM) from None
    print(f"{profile.name}'s key, settings and games are in {path}")
    print("On the other computer, run `rummy profile import` with that file.")
    print(f"Whoever has the file can play as {profile.name}, so delete it afterwards.")


def _import(path: Path, new_name: str | None, replace: bool) -> None:
    profiles = Profiles(notify=lambda line: print(line, file=sys.stderr))
    with TemporaryDirectory() as folder:
        try:
            carried = unpack_profile_file(path, Path(folder))
        except BadProfileFile as error:
            raise CommandError(str(error), Exit.FAILED) from None
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}. Nothing has changed.") from None
        name = new_name or carried.name
        clashes = profiles.clashes(name, carried.identity.key)
        if clashes and not replace:
            raise CommandError(_clash(carried, clashes), Exit.REFUSED)
        for old in profiles.adopt(carried, name, clashes):
            print(f"The profile that was here is kept in {old}")
    is_default = folded(profiles.default_name or "") == folded(name)
    how = "`rummy` plays as them." if is_default else f'To play as them, add --name "{name}".'
    print(f"{name} is now on this computer, with the same key, and so the same place on any ladder. {how}")


def _clash(carried: Profile, clashes: list[Profile]) -> str:
    if same := next((each for each in clashes if each.identity.key == carried.identity.key), None):
        return (
            f"That profile is on this computer already, as {same.name}. Nothing has changed. "
            "To use the file's games and settings in place of those here, add --replace."
        )
    return (
        f"Another {clashes[0].name}, with another key, plays on this computer. Nothing has changed. "
        "Add --replace to set that one aside, or --name and another name to keep both."
    )
