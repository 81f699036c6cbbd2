"""Reports every file that a page reads, imports, lists or looks for, outside installed packages."""

import os
import sys
import sysconfig
from collections.abc import Callable
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from coursebuild.fingerprints import VOLATILE, fingerprint
from coursebuild.running.messages import Read

INSTALLED = tuple(
    folder + os.sep
    for folder in (sysconfig.get_path("stdlib"), *sys.path)
    if Path(folder, "os.py").exists() or folder.endswith(("-packages", "lib-dynload"))
)
_UNSEEN_READS = {"subprocess.Popen", "os.system", "os.posix_spawn", "os.fork", "socket.connect"}
_stat = os.stat


class Tracker:
    def __init__(self, root: str, scratch: Path, report: Callable[[Read], None]) -> None:
        self._root = root
        self._report = report
        self._ignored = (*INSTALLED, str(scratch), "/dev/", "/proc/", "/sys/")
        self._read: set[str] = set()
        self._written: set[str] = set()

    def start(self) -> None:
        def stat(path: Any, **options: Any) -> os.stat_result:
            self._note(self._absolute(path))
            return _stat(path, **options)

        for abilities in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            if _stat in abilities:
                abilities.add(stat)
        os.stat = stat  # `exists()` and its kin raise no audit event
        sys.addaudithook(self._audit)

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._opened(self._absolute(arguments[0]), arguments[2])
        elif event in ("os.listdir", "os.scandir"):
            folder = self._absolute(arguments[0] or ".")
            if folder and not sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
                self._note(folder + os.sep)
        elif event == "import":  # a new module in the project would be found first
            module = self._root + os.sep + arguments[0].replace(".", os.sep)
            if "." not in arguments[0] or Path(module).parent.is_dir():
                self._note(module + ".py")
                self._note(module + os.sep + "__init__.py")
        elif event == "sqlite3.connect":
            self._note(self._absolute(arguments[0]))
        elif event in _UNSEEN_READS:
            self._report(Read(event, VOLATILE))

    def _absolute(self, path: Any) -> str:
        """Empty for what needs no tracking."""
        if not isinstance(path, str | bytes | os.PathLike):
            return ""
        absolute = os.path.abspath(os.fsdecode(path))  # noqa: PTH100 - links must stay links
        return "" if (absolute + os.sep).startswith(self._ignored) else absolute

    def _opened(self, path: str, flags: int) -> None:
        if f"__pycache__{os.sep}" in path:
            if path.endswith(".pyc"):
                self._opened_bytecode(path)
        elif path and flags & (os.O_WRONLY | os.O_RDWR):
            keeps_content = not flags & (os.O_TRUNC | os.O_EXCL) and path not in self._written
            if keeps_content or path in self._read:
                self._report(Read(path, VOLATILE))
            self._written.add(path)
        else:
            self._note(path)

    def _opened_bytecode(self, path: str) -> None:
        source = source_from_cache(path)
        self._note(source)
        # Python trusts bytecode after an edit of equal size in the same second. This makes it
        # read the source instead.
        if _stat(path).st_mtime_ns <= max(_stat(source).st_mtime_ns, _stat(source).st_ctime_ns):
            raise OSError("outdated bytecode")

    def _note(self, path: str) -> None:
        if path and path not in self._read and path not in self._written:
            self._read.add(path)
            self._report(Read(path, fingerprint(path)))
