"""Finds numbers that were typed into a page's prose, where an inline value belongs."""

import ast
import re
from contextlib import suppress

from coursebuild.page import Cell, Math, Prose, Value, walk

CONVENTIONS = {0.005, 0.025, 0.05, 0.25, 0.5, 0.75, 0.9, 0.95, 0.975, 0.99, 1.5, 1.96, 2.5, 97.5}
CONVENTIONAL_PERCENTAGES = {25, 50, 75, 90, 95, 99}
NOT_PROSE = re.compile(
    r"""
    (`+).+?\1 | \]\([^)]*\) | <[a-z/][^>]*> | \{:?\s*[.\#][^}]*\} | https?://\S+
    | \b(Python|pandas|NumPy|R|dplyr|ggplot2|statsmodels|version|UTF-|float|int)\s?\d+(\.\d+)*
    | \\\\\[[^]]*\] | [\d.]+(em|pt|ex)\b | \^\{-?\d+\}
    | (?<=\*\ )\d+,\ \d+–\d+  # a journal's volume and pages
    """,
    re.VERBOSE | re.DOTALL,
)
NUMBER = re.compile(r"(?<![\w.])(\d{1,3}(?:,\d{3})+|\d+|(?=\.\d))(\.\d+)?(e[-−+]?\d+)?(\\?%)?")


def typed_results(page):
    """Yields the place and text of each."""
    givens = set(literals(page))
    for node in walk(page.blocks):
        if isinstance(node, Prose | Math):
            parts = [part for part in node.parts if isinstance(part, str)]
            text = NOT_PROSE.sub(" ", " ".join(parts).replace("{,}", ","))
            if isinstance(node, Math):
                text = re.sub(r"\\[a-zA-Z]+", " ", text)
            for number in NUMBER.finditer(text):
                if not may_be_typed(number, givens):
                    yield place(node, number[0]), number[0]


def may_be_typed(number, givens):
    whole, decimals, exponent, percent = number.groups("")
    value = float(f"{whole.replace(',', '')}{decimals}{exponent.replace('−', '-')}")
    is_year = re.fullmatch(r"(1[6-9]|20)\d\d", number[0]) and not number.string[
        : number.start()
    ].endswith("$")
    return (
        bool(is_year)
        or (not decimals and not exponent and value <= 12)
        or f"{value:e}".startswith("1.000000")
        or value in CONVENTIONS | givens
        or bool(percent and (value in CONVENTIONAL_PERCENTAGES or round(value / 100, 9) in givens))
    )


def literals(page):
    for node in walk(page.blocks):
        if isinstance(node, Cell | Value):
            source = node.source if isinstance(node, Cell) else f'f"""{{ {node.source}}}"""'
            with suppress(SyntaxError):
                for constant in ast.walk(ast.parse(source)):
                    if isinstance(constant, ast.Constant) and type(constant.value) in (int, float):
                        yield constant.value


def place(node, text):
    if isinstance(node, Math):
        return node.at
    return next((line.at for line in node.lines if text in line.text), node.lines[0].at)
