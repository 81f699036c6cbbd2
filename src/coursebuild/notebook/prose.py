"""Rewrites the site's Markdown as the Markdown that Jupyter renders."""

import posixpath
import re
from dataclasses import dataclass
from urllib.parse import urljoin

from coursebuild.course import Built
from coursebuild.page import Math, Prose, Reference, Value
from coursebuild.values import tex_of

_BOX = re.compile(r'(?:!!!|\?\?\?\+?|===\+?) +(?P<kind>[\w -]*?) *(?:"(?P<title>.*)")? *')
_LINK = re.compile(r"\[((?:[^][]|\[[^][]*\])*)\]\((?![a-z]+:)([^)#\s]*)(#[^)\s]*)?\)")
_SITE_ONLY = re.compile(r"\{:? *[.#][^{}]*\}|</?div[^>]*>")
_DOLLAR_OUTSIDE_CODE = re.compile(r"(`+).+?\1|\$", re.DOTALL)
_OPEN_MATH, _CLOSE_MATH = "\ue000", "\ue001"


@dataclass(frozen=True)
class Addresses:
    page: str
    """The page's source, from the docs folder."""
    pages: dict[str, str]
    """Each page's address in the site, by its source."""
    site: str
    repository: str
    requirement: str


class ProseWriter:
    """Remembers which boxes are open, since a cell may interrupt one."""

    def __init__(self, built: Built, addresses: Addresses) -> None:
        self._built = built
        self._addresses = addresses
        self._boxes: list[int] = []

    def inline(self, prose: Prose) -> str:
        text = _LINK.sub(self._link, "".join(map(self._part, prose.parts)))
        return text.replace(_OPEN_MATH, "$").replace(_CLOSE_MATH, "$")

    def plain(self, prose: Prose) -> str:
        """For printing, where nothing is rendered."""
        return self.inline(prose).replace(r"<span>\$</span>", "$")

    def _part(self, part: str | Value | Math | Reference) -> str:
        numbers = self._built.page.equation_numbers
        if isinstance(part, Reference):
            return f"({numbers[part.label]})"
        if isinstance(part, Math):
            tex = tex_of(part, self._built.results).replace("\n", " ")
            tex += rf" \tag{{{numbers[part.label]}}}" if part.label else ""
            return _OPEN_MATH * (1 + part.display) + tex + _CLOSE_MATH * (1 + part.display)
        if isinstance(part, Value):
            text = re.sub(r"[\\`*_<>[\]|&]", r"\\\g<0>", self._built.results[part][0].content)
        else:
            text = _SITE_ONLY.sub("", part)
        # In an element of its own, no front end can pair a dollar sign with the next one.
        return _DOLLAR_OUTSIDE_CODE.sub(lambda m: m[0] if m[1] else r"<span>\$</span>", text)

    def _link(self, link: re.Match[str]) -> str:
        """A link into the site stays one only if the site's address is known."""
        text, path, anchor = link.groups("")
        if not self._addresses.site:
            return text
        page = self._addresses.page
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page
        url = urljoin(self._addresses.site, self._addresses.pages.get(target, target))
        return f"[{text}]({url}{anchor})"

    def lines(self, text: str, *, literal: bool = False) -> str:
        """Turns boxes and tabs into block quotes."""
        rewritten: list[str] = []
        for line in text.expandtabs(4).split("\n"):
            indent = len(line) - len(line.lstrip())
            while line.strip() and self._boxes and indent <= self._boxes[-1]:
                self._boxes.pop()
                if rewritten and not rewritten[-1].strip("> "):
                    rewritten[-1] = "> " * len(self._boxes)
            line = line[self._boxes[-1] + 4 :] if self._boxes else line
            if not literal and (box := _BOX.fullmatch(line.strip())):
                self._boxes.append(indent)
                line = f"**{box['title'] or box['kind'].title() or 'Note'}**"
            rewritten.append("> " * len(self._boxes) + line)
        return "\n".join(line.rstrip() for line in rewritten)
