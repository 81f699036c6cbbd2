"""Checks that turn bad input into an error naming the column and the cure."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from coretoolkit.errors import DataError

Function = TypeVar("Function", bound=Callable[..., Any])


def paired(min_points: int) -> Callable[[Function], Function]:
    """Hand a function of `x` and `y` two float arrays through which a line can be fitted."""

    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def checked(x: Any, y: Any, *args: Any, **kwargs: Any) -> Any:
            x, y = vector("x", x), vector("y", y)
            if len(x) != len(y):
                raise DataError(f"x has {len(x)} values and y has {len(y)}. Give one y for each x.")
            if len(x) < min_points:
                raise DataError(f"{function.__name__} needs at least {min_points} points.")
            if np.ptp(x) == 0:
                raise DataError("x is constant, so no slope is defined. Use an x that varies.")
            return function(x, y, *args, **kwargs)

        return cast(Function, checked)

    return decorate


def vector(name: str, values: Any) -> np.ndarray:
    """The values as one column of finite floats."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise DataError(f"{name} must hold numbers ({error}). Convert it first.") from None
    if array.ndim != 1:
        raise DataError(f"{name} has shape {array.shape}. Pass a single column.")
    if not np.isfinite(array).all():
        raise DataError(f"{name} has missing or infinite values. Drop those rows first.")
    return array
