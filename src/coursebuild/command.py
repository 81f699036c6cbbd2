"""The `core-toolkit` command, which serves or builds the course that came with the package."""

import argparse
import runpy
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from coursebuild.fingerprints import digest, tree

_PACKAGE = Path(__file__).parent
_SITE_MODULES = ("mkdocs", "material", "mkdocstrings", "deno", "filelock", "statsmodels")
_FILE_LIST = ".core-toolkit-files"


def main() -> None:
    parser = argparse.ArgumentParser("core-toolkit", description="The Core Toolkit of Data Science")
    commands = parser.add_subparsers(dest="command", required=True)
    serve = commands.add_parser("serve", help="open the course in a browser")
    serve.add_argument("--dev-addr", default="127.0.0.1:8000", metavar="HOST:PORT")
    serve.add_argument("--no-browser", action="store_true", help="only print the address")
    build = commands.add_parser("build", help="write the whole site to a folder")
    build.add_argument("folder", type=Path, metavar="DIR")
    options = parser.parse_args()
    if not all(map(find_spec, _SITE_MODULES)):
        sys.exit(
            'This command needs the "site" extra. In a copy of the course\'s repository, run:\n'
            '    pip install ".[site]"\n'
            'or, with its address: pip install "core-toolkit[site] @ git+ADDRESS"'
        )
    try:
        if options.command == "serve":
            browser = [] if options.no_browser else ["--open"]
            _mkdocs("serve", "--dev-addr", options.dev_addr, *browser)
        else:
            _build(options.folder)
    except OSError as error:
        sys.exit(f"core-toolkit: {error}")


def _build(folder: Path) -> None:
    files_of_earlier_build(folder)
    with tempfile.TemporaryDirectory() as name:
        _mkdocs("build", "--strict", "--site-dir", name)
        replace_site(folder, Path(name))
    print(f'Wrote the site. To read it: python -m http.server --directory "{folder}"')


def files_of_earlier_build(folder: Path) -> set[str]:
    """Exits if the folder holds anything else, apart from hidden entries such as `.git`."""
    if folder.exists() and not folder.is_dir():
        sys.exit(f"{folder} is a file; name a new or empty folder.")
    listing = folder / _FILE_LIST
    ours = set(listing.read_text(encoding="utf-8").splitlines()) if listing.exists() else set()
    present = _files(folder)
    if others := sorted(present - ours):
        sys.exit(f"{folder} holds other files, such as {others[0]}; name a new or empty folder.")
    return present


def replace_site(folder: Path, built: Path) -> None:
    for name in files_of_earlier_build(folder):
        (folder / name).unlink()
    folder.mkdir(parents=True, exist_ok=True)
    names = sorted(_files(built))
    (folder / _FILE_LIST).write_text("\n".join(names), encoding="utf-8")
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, folder / name)


def _files(folder: Path) -> set[str]:
    entries = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    names = (path.relative_to(folder).as_posix() for path in entries)
    return {name for name in names if not name.startswith(".")}


def _mkdocs(*arguments: str) -> None:
    sys.argv = ["mkdocs", *arguments, "--config-file", str(_project() / "mkdocs.yml")]
    try:
        runpy.run_module("mkdocs", run_name="__main__")
    except SystemExit as ending:
        if ending.code:
            raise


def _project() -> Path:
    """A writable copy of the bundled course, or the checkout of an editable install."""
    import platformdirs  # part of the site extra

    bundled = _PACKAGE / "bundled"
    if not bundled.is_dir():
        return _PACKAGE.parents[1]
    library = _PACKAGE.with_name("coretoolkit")  # lessons include its source
    version = digest(tree(bundled), tree(library))[:16]
    project = platformdirs.user_cache_path("core-toolkit", ensure_exists=True) / f"course-{version}"
    if not project.exists():
        with tempfile.TemporaryDirectory(dir=project.parent) as name:
            copy = shutil.copytree(bundled, Path(name, "course"))
            shutil.copytree(library, copy / "src" / library.name)
            copy.rename(project)
    return project
