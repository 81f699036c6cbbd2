"""A notebook's code cells, and which of the page's unseen ones it needs."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass


@dataclass(frozen=True)
class Code:
    source: str
    collapsed: bool = False
    raises: bool = False
    unseen: bool = False
    """Hidden or folded away on the page, so it runs only if later cells need it, and silently."""


class _DropAssertions(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        return ast.Pass()


def keep_needed(pieces: Sequence[str | Code]) -> list[str | Code]:
    """Unseen code would give answers away, stop an experiment or overwrite a learner's names."""
    kept: list[str | Code] = []
    needed: set[str] = set()
    for piece in reversed(pieces):
        if isinstance(piece, Code) and piece.unseen:
            if not piece.raises and (source := _needed_statements(piece.source, needed)):
                kept.append(Code(f"%%capture\n# Needed further on\n{source}", collapsed=True))
            continue
        kept.append(piece)
        if isinstance(piece, Code):
            with suppress(SyntaxError):  # a cell magic, or an error shown on purpose
                for statement in reversed(ast.parse(piece.source).body):
                    _trace(statement, needed)
    return kept[::-1]


def _needed_statements(source: str, needed: set[str]) -> str:
    statements = []
    for statement in reversed(_DropAssertions().visit(ast.parse(source)).body):
        if _changed_by(statement) & needed:
            statements.append(ast.unparse(statement))
            _trace(statement, needed)
    return "\n".join(reversed(statements))


def _trace(statement: ast.stmt, needed: set[str]) -> None:
    """Steps back over a statement: what it surely sets is no longer needed, what it uses is."""
    if isinstance(statement, ast.Assign):
        targets = (node for target in statement.targets for node in ast.walk(target))
        needed -= _names(*targets, context=ast.Store)
    context = ast.expr_context if isinstance(statement, ast.AugAssign) else ast.Load
    needed |= _names(*ast.walk(statement), context=context)


def _changed_by(statement: ast.stmt) -> set[str]:
    """The names that it binds, or whose objects it may alter. Drawing from a generator does."""
    nodes = list(ast.walk(statement))
    changed = _names(*nodes, context=ast.Store)
    changed |= {name for name in _names(*nodes) if re.search("rng|random|generator", name)}
    for node in nodes:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                changed.add(name)
            case ast.alias(name, other):
                changed.add(other or name.partition(".")[0])
            case (
                ast.Subscript(owner, ctx=ast.Store() | ast.Del())
                | ast.Attribute(owner, ctx=ast.Store() | ast.Del())
                | ast.Attribute(owner, "random")
            ):
                changed |= _names(*ast.walk(owner))
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):  # a call made for its effect
                changed.add(name)
    return changed


def _names(*nodes: ast.AST, context: type[ast.expr_context] = ast.expr_context) -> set[str]:
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, context)}
