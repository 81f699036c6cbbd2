"""Third-party JavaScript, installed once into the user's cache from the locked versions."""

import logging
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import deno
import platformdirs
from filelock import FileLock

from coursebuild.errors import BuildError
from coursebuild.fingerprints import digest

log = logging.getLogger("mkdocs.plugins.coursebuild")

_SOURCES = Path(__file__).parent / "js"
_NUMPY_FOR_PYODIDE = "--platform pyemscripten_2026_0_wasm32 --python-version 3.14 numpy==2.6.0"
_DENO_SETTINGS = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1"}

# For each folder under assets/vendor/: the patterns of its files in node_modules.
BUNDLES = {
    "mathjax": ["@mathjax/mathjax-newcm-font/chtml/woff2/*.woff2", "mathjax/LICENSE"],
    "plotly": ["plotly.js-gl3d-dist-min/*.min.js", "plotly.js-gl3d-dist-min/LICENSE"],
    "pyodide": ["pyodide/pyodide*.mjs", "pyodide/*.wasm", "pyodide/*.zip", "pyodide/*-lock.json"],
    "reveal": ["reveal.js/dist/reveal.mjs", "reveal.js/dist/reveal.css", "reveal.js/LICENSE"],
}


def deno_command(*arguments: str) -> tuple[list[str], dict[str, str]]:
    """The command line and its environment."""
    return [deno.find_deno_bin(), *arguments], _DENO_SETTINGS | os.environ | {"NO_COLOR": "1"}


@cache
def javascript_home() -> Path:
    """A folder with our scripts and their node_modules."""
    sources = sorted(file for file in _SOURCES.iterdir() if file.is_file())
    version = digest(_NUMPY_FOR_PYODIDE, [file.read_bytes() for file in sources])[:16]
    home = platformdirs.user_cache_path("core-toolkit") / f"javascript-{version}"
    home.mkdir(parents=True, exist_ok=True)
    for file in sources:
        if not (home / "npm.done").exists():
            shutil.copyfile(file, home / file.name)
    _download(home, "npm", *deno_command("install", "--frozen"))
    return home


def bundle(name: str) -> dict[str, Path]:
    """The files of one bundle, by the name that each has in the site."""
    home = javascript_home()
    modules = home / "node_modules"
    found = (file for pattern in BUNDLES[name] for file in modules.glob(pattern))
    # Browsers refuse a module from a server that does not know the ending .mjs.
    files = {file.name.replace(".mjs", ".js"): file for file in found}
    if name == "pyodide":
        options = f"download --no-deps --only-binary=:all: {_NUMPY_FOR_PYODIDE}".split()
        _download(home, "NumPy", [sys.executable, "-m", "pip", *options], dict(os.environ))
        files["numpy.zip"] = next(home.glob("numpy-*.whl"))
    if name == "plotly":
        files["plotly.min.js"] = files.pop("plotly-gl3d.min.js")
    return files


def _download(home: Path, what: str, command: list[str], environment: dict[str, str]) -> None:
    done = home / f"{what}.done"
    with FileLock(home / "lock"):
        if done.exists():
            return
        log.info(f"Downloading the {what} files that the site ships; this happens once")
        result = subprocess.run(command, cwd=home, env=environment, capture_output=True)
        if result.returncode:
            reason = result.stderr.decode(errors="replace").strip()
            raise BuildError(f"the first build needs the network to fetch {what} files:\n{reason}")
        done.touch()
