"""Colours a page's cells. Done here and cached, it is most of a rebuild that MkDocs need not do."""

from functools import cache
from typing import Any

import pygments
from pygments.formatters.html import HtmlFormatter

from coursebuild.cache import Cache
from coursebuild.fingerprints import digest
from coursebuild.page import Cell, Page, walk

Highlighted = dict[str, str]
"""HTML by source."""


def highlight(page: Page, kept: Cache[Highlighted], environment: str) -> Highlighted:
    sources = [node.source for node in walk(page.blocks) if isinstance(node, Cell) and node.include]
    key = digest(sources, environment)
    if (html := kept.get(page.path, key)) is None:
        html = {source: pygments.highlight(source, *_tools()) for source in sources}
        kept.put(page.path, key, html)
    return html


@cache
def _tools() -> tuple[Any, Any]:
    from pygments.lexers.python import PythonLexer  # slow, and seldom needed

    return PythonLexer(), HtmlFormatter(wrapcode=True)
