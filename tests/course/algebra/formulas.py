"""Finds a page's formulas with the builder's own parser."""

from dataclasses import dataclass

from course.algebra import context
from course.algebra.tokens import VALUE, tokenize

from coursebuild.errors import Location
from coursebuild.page import Math, walk


@dataclass(frozen=True)
class Formula:
    tokens: tuple[str, ...]
    display: bool
    at: Location
    page: str

    def begins(self, tex):
        start = tokenize(tex)
        return self.display and self.tokens[: len(start)] == start

    def entries(self, table):
        return [entry for start, entry in table.items() if self.begins(start)]

    @property
    def settings(self):
        return self.entries(context.OWN_SETTING) or context.SETTINGS.get(self.page, context.USUAL)

    @property
    def rearrangements(self):
        return set().union(*self.entries(context.REARRANGEMENTS))

    @property
    def is_listed(self):
        return self.tokens in map(tokenize, context.NOT_IDENTITIES)


def formulas(page):
    for math in walk(page.blocks):
        if isinstance(math, Math):
            tex = "".join(part if isinstance(part, str) else f" {VALUE} " for part in math.parts)
            name = page.path.removeprefix("docs/")
            yield Formula(tokenize(tex), math.display, math.at, name)
