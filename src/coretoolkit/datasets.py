"""The course's data sets."""

from pathlib import Path

import pandas as pd

from coretoolkit.errors import DataError

_NAMES = ("anscombe", "diamonds", "mtcars", "spending")
_GRADES = {
    "cut": ["Fair", "Good", "Very Good", "Premium", "Ideal"],
    "color": ["D", "E", "F", "G", "H", "I", "J"],
    "clarity": ["I1", "SI2", "SI1", "VS2", "VS1", "VVS2", "VVS1", "IF"],
}


def load(name: str) -> pd.DataFrame:
    """Read a fresh copy of `"anscombe"`, `"diamonds"`, `"mtcars"` or `"spending"`.

    Diamond grades are ordered categoricals: `cut` and `clarity` run from worst to best, and
    `color` from best to worst.

    Examples:
        >>> from coretoolkit import datasets
        >>> list(datasets.load("diamonds")["cut"].cat.categories)
        ['Fair', 'Good', 'Very Good', 'Premium', 'Ideal']
    """
    if name not in _NAMES:
        raise DataError(f"There is no data set {name!r}. Choose from: {', '.join(_NAMES)}.")
    grades = {grade: pd.CategoricalDtype(levels, ordered=True) for grade, levels in _GRADES.items()}
    return pd.read_csv(Path(__file__).parent / "data" / f"{name}.csv", dtype=grades)
