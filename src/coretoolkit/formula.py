"""Read a formula, and evaluate its factors on a table."""

import ast
import difflib
import itertools
from typing import Any

import formulaic
import numpy as np
import pandas as pd
from formulaic.parser.algos import tokenize
from formulaic.transforms import TRANSFORMS
from formulaic.utils.code import sanitize_variable_names
from formulaic.utils.stateful_transforms import stateful_eval

from coretoolkit.checks import is_text, reject_numbers_as_text
from coretoolkit.errors import DataError


def _category(values: Any) -> Any:
    if values.dtype.kind == "f" and (values % 1 == 0).all():
        values = values.astype("int64")  # name the level 4, not 4.0
    return pd.Categorical(values)


_BORROWED = ("I", "center", "exp", "log", "log2", "log10", "np", "poly", "scale")
FUNCTIONS = {name: TRANSFORMS[name] for name in _BORROWED}
FUNCTIONS |= {"C": _category, "abs": np.abs, "sqrt": np.sqrt}


class Formula:
    """A response and terms. A term is a product of factors; the intercept has none."""

    def __init__(self, text: str) -> None:
        try:
            parsed: Any = formulaic.Formula(text)
            [[response]] = [term.factors for term in parsed.lhs]
            terms = [() if term == "1" else term.factors for term in parsed.rhs]
        except Exception as error:
            raise DataError(f"Cannot read {text!r}. Write one response, as in y ~ x.") from error
        for base, operator in itertools.pairwise(token.token for token in tokenize(text)):
            if operator in ("^", "**") and base != ")":
                raise DataError(f"{operator} does not raise {base} to a power: use I({base}**2).")
        factors = [response, *itertools.chain(*terms)]
        self.text = text
        self.response: str = response.expr
        self.terms = [tuple(factor.expr for factor in term) for term in terms]
        self._code = {f.expr for f in factors if f.eval_method.value == "python"}
        self._state: dict[str, Any] = {}  # what center, scale and poly learn from the fitted rows

    def columns(self, factor: str) -> list[str]:
        """The columns that a factor reads."""
        if factor not in self._code:
            return [factor]
        quoted: dict[str, str] = {}
        nodes = list(ast.walk(ast.parse(sanitize_variable_names(factor, {}, quoted))))
        if any(isinstance(node, ast.BitXor) for node in nodes):
            raise DataError(f"In {factor}, ^ is not a power. Write {factor.replace('^', '**')}.")
        called = [node.func for node in nodes if isinstance(node, ast.Call)]
        names = [node.id for node in nodes if isinstance(node, ast.Name) and node not in called]
        return [quoted.get(name, name) for name in names if name != "np"]

    def evaluate(self, factor: str, columns: dict[str, pd.Series]) -> Any:
        """A factor's values: a Categorical, or an array of finite floats."""
        values = self._run(factor, columns) if factor in self._code else columns[factor]
        if getattr(values, "shape", ())[:1] != (len(next(iter(columns.values()))),):
            raise DataError(f"{factor} must give one value for each row. Build it from a column.")
        reject_numbers_as_text({factor: values})
        if values.dtype.kind in "mMc":
            raise DataError(f"{factor} has type {values.dtype}. Convert it to plain numbers.")
        numeric = values.dtype.kind in "biuf"
        values = np.asarray(values, dtype=float) if numeric else pd.Categorical(values)
        if not np.all(np.isfinite(values) if numeric else pd.notna(values)):
            cure = "A log needs positive values: drop" if "log" in factor else "Drop"
            raise DataError(f"{factor} is infinite or undefined in some rows. {cure} or fix them.")
        return values

    def _run(self, factor: str, columns: dict[str, pd.Series]) -> Any:
        used = {name: columns[name] for name in self.columns(factor)}
        # As floats, since a power of a large integer would overflow silently.
        used = {k: v.astype(float) if v.dtype.kind in "iuf" else v for k, v in used.items()}
        try:
            with np.errstate(all="ignore"):
                values = stateful_eval(factor, FUNCTIONS | used, None, self._state, None)
        except Exception as error:
            reject_numbers_as_text(used)
            raise DataError(f"Cannot compute {factor}: {error}") from error
        if is_text(values):
            reject_numbers_as_text(used)
        return values


def select(data: pd.DataFrame, names: list[str]) -> tuple[dict[str, pd.Series], np.ndarray]:
    """The named columns without their incomplete rows, and a mask of the rows that remain."""
    columns, complete = {}, np.ones(len(data), dtype=bool)
    for name in names:
        if name not in data.columns:
            known = {str(column).lower(): column for column in data.columns}
            near = difflib.get_close_matches(name.lower(), known, n=1)
            cure = f"Did you mean {known[near[0]]!r}?" if near else f"Choose from {list(data)}."
            raise DataError(f"There is no column {name!r}. {cure}")
        columns[name] = column = data[name]
        if column.ndim > 1:
            raise DataError(f"Several columns are called {name!r}. Rename all but one.")
        if column.dtype.kind == "f" and np.isinf(column.to_numpy(float, na_value=np.nan)).any():
            raise DataError(f"{name} has infinite values. Drop those rows or mark them missing.")
        complete &= ~pd.isna(column.array)
    if not complete.all():
        columns = {name: column[complete] for name, column in columns.items()}
    return columns, complete
