"""Collects what a cell shows: printed text, figures and its last expression."""

import io
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from coursebuild.running import figures
from coursebuild.running.messages import Output

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}(?=[>,;])")
_CLOCK = re.compile(
    r"((?:Date|Time):(?:\s|</?t[hd]>)+)(\w{3}, \d\d \w{3} \d{4}|\d\d:\d\d:\d\d)"
    r"(?=(?:\s|</?t[hd]>)+(?:Prob \(F|Log-Lik|Pseudo R|Deviance|Pearson))"
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_STYLER_ID = re.compile(r"\bT_[0-9a-f]{5}")


class TooMuchOutput(BaseException):
    """Not an Exception, so that a page's own `except` cannot swallow it."""


class _LimitedFile(io.FileIO):
    limit = 0

    def write(self, data: Any) -> int:
        if self.tell() > self.limit:
            raise TooMuchOutput
        return super().write(data)


class Display:
    """Takes over file descriptors 1 and 2, so that it also sees what compiled code prints."""

    def __init__(self, file: Path, limit: int) -> None:
        self._limit = limit
        self._outputs: list[Output] = []
        self._tables = 0
        self._file = _LimitedFile(file, "a+")
        self._file.limit = limit
        os.dup2(self._file.fileno(), 1)
        os.dup2(self._file.fileno(), 2)
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self._file, "utf-8", "backslashreplace", newline="\n", write_through=True
        )
        plt.show = lambda *_, **__: self.flush()

    def flush(self) -> None:
        self._file.seek(0)
        printed = self._file.read(self._limit + 1)
        self._file.truncate(0)
        self._file.seek(0)
        if len(printed) > self._limit:
            raise TooMuchOutput
        if printed.strip():
            self._outputs.append(Output("text", _steady(printed.decode(errors="replace"))))
        self._outputs += figures.take_open_figures()

    def show(self, value: Any) -> None:
        if isinstance(value, Figure) and value not in map(plt.figure, plt.get_fignums()):
            self.add(figures.render(value))
        elif value is not None and not figures.is_drawing(value):
            self.add(self._represent(value))

    def add(self, output: Output) -> None:
        self.flush()
        self._outputs.append(output)

    def take(self) -> tuple[Output, ...]:
        self.flush()
        outputs, self._outputs = tuple(self._outputs), []
        if sum(len(out.content.encode()) for out in outputs if out.kind != "figure") > self._limit:
            raise TooMuchOutput
        return outputs

    def _represent(self, value: Any) -> Output:
        if hasattr(type(value), "_repr_html_") and (html := value._repr_html_()):
            self._tables += 1
            html = _STYLER_ID.sub(f"T_{self._tables}", html) if 'id="T_' in html else html
            return Output("html", _steady(html))
        if hasattr(type(value), "_repr_latex_") and (tex := value._repr_latex_()):
            return Output("math", tex.strip().strip("$"))
        return Output("text", _steady(repr(value)))


def as_data(value: Any) -> Output:
    if not isinstance(value, dict):
        raise TypeError("an interactive cell must end with a dict of its data")
    text = json.dumps(value, default=lambda v: v.tolist(), allow_nan=False, separators=(",", ":"))
    return Output("data", text)


def _steady(text: str) -> str:
    """Leaves out what differs from run to run."""
    text = _ADDRESS.sub("", _COLOUR_CODE.sub("", text)).replace("\r\n", "\n")
    return _CLOCK.sub(lambda clock: clock[1] + "-".rjust(len(clock[2])), text)
