"""Lays a page out as notebook cells."""

import ast
import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from coursebuild.course import Built
from coursebuild.notebook.prose import Addresses, ProseWriter
from coursebuild.notebook.setup import installation, setup_code
from coursebuild.page import Block, Cell, Exercise, Prose
from coursebuild.weaving.cells import fenced

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


@dataclass(frozen=True)
class _Code:
    source: str
    collapsed: bool = False
    raises: bool = False


def export_notebook(built: Built, root: Path, addresses: Addresses) -> str:
    writer = ProseWriter(built, addresses)
    pieces = [_Code(setup_code(built, root, writer), collapsed=True)]
    cells = [_markdown(installation(addresses))]
    for is_text, group in groupby(
        [*pieces, *_pieces(built.page.blocks, writer)], lambda piece: isinstance(piece, str)
    ):
        if is_text:
            cells.append(_markdown("\n".join(map(str, group))))
        else:
            cells += [_code(piece) for piece in group if isinstance(piece, _Code)]
    cells = [cell for cell in cells if cell["source"]]
    notebook = {
        "cells": [cell | {"id": f"cell-{index}"} for index, cell in enumerate(cells)],
        "metadata": {"kernelspec": _KERNEL, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1)


def _markdown(text: str) -> dict[str, Any]:
    rows = text.split("\n")
    filled = [index for index, row in enumerate(rows) if row.strip("> ")]
    source = "\n".join(rows[filled[0] : filled[-1] + 1]) if filled else ""
    # The rest of a list item that a cell interrupted would be taken for a block of code.
    source = re.sub(r"\A(?: +.*\n*)+", lambda rest: textwrap.dedent(rest[0]), source)
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code(code: _Code) -> dict[str, Any]:
    metadata: dict[str, Any] = {"tags": ["raises-exception"]} if code.raises else {}
    if code.collapsed:  # in Jupyter, and in Colab
        metadata |= {"jupyter": {"source_hidden": True}, "cellView": "form"}
    unrun: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
    return unrun | {"metadata": metadata, "source": code.source}


def _pieces(blocks: Iterable[Block], writer: ProseWriter) -> Iterator[str | _Code]:
    for block in blocks:
        if isinstance(block, Prose):
            yield writer.lines(writer.inline(block))
        elif isinstance(block, Exercise):
            yield from _exercise(block, writer)
        elif isinstance(block, Cell):
            writer.lines(f"{block.indent}cell", literal=True)  # closes the boxes that it is not in
            yield from _cell(block, writer)
        elif not block.text.lstrip().startswith(("---", "<!--")):
            yield writer.lines(block.text, literal=True)


def _cell(cell: Cell, writer: ProseWriter) -> Iterator[str | _Code]:
    if cell.role:
        return
    if not cell.include:
        if not cell.error and (source := _without_assertions(cell.source)):
            yield _Code(f"# Values that the text quotes\n{source}", collapsed=True)
        return
    source = cell.source + ";" * bool(cell.interactive)
    yield _Code(source, collapsed=not cell.echo, raises=cell.error)
    if cell.caption:
        yield writer.inline(cell.caption) + "\n"
    if cell.interactive:
        yield "*This figure is interactive on the course's site.*\n"


class _DropAssertions(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        return ast.Pass()

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        return ast.Pass() if re.match(r"[\w.]*assert_\w+\(", ast.unparse(node)) else node


def _without_assertions(source: str) -> str:
    """They guard the text, and would stop a learner who experiments."""
    statements = _DropAssertions().visit(ast.parse(source)).body
    return "\n".join(ast.unparse(node) for node in statements if not isinstance(node, ast.Pass))


def _exercise(exercise: Exercise, writer: ProseWriter) -> Iterator[str | _Code]:
    yield writer.lines(f"\n### {writer.inline(exercise.title)}\n")
    yield from _pieces(exercise.question, writer)
    if exercise.task:
        yield _Code(f"%%exercise {exercise.id}\n{exercise.task.starter.source}")
    elif exercise.kind == "number":
        yield _Code(f'check_answer("{exercise.id}", ...)  # a number')
    elif exercise.kind == "choice":
        for letter, option in zip(ascii_lowercase, exercise.options, strict=False):
            yield f"\n**({letter})** {writer.inline(option.text)}"
        yield _Code(f'check_answer("{exercise.id}", ...)  # a letter in quotes, such as "a"')
    for name, blocks in (("Hint", exercise.hint), ("Solution", exercise.solution)):
        if blocks:
            yield from _folded(name, blocks, writer)


def _folded(name: str, blocks: Iterable[Block], writer: ProseWriter) -> Iterator[str | _Code]:
    """A fold cannot hold a cell, so it quotes the code, which runs collapsed below it."""
    code: list[_Code] = []
    yield writer.lines(f"\n<details><summary>{name}</summary>\n")
    for block in blocks:
        if not isinstance(block, Cell):
            yield from _pieces([block], writer)
            continue
        if block.include and block.echo:
            yield fenced(block.source)
        code += [piece for piece in _cell(block, writer) if isinstance(piece, _Code)]
    yield writer.lines("\n</details>\n")
    for piece in code:
        yield _Code(f"# {name}\n{piece.source}", collapsed=True, raises=piece.raises)
