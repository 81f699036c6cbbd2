"""Linear regression, small enough to read."""

from coretoolkit import datasets, plots, simple
from coretoolkit.errors import DataError
from coretoolkit.model import Fit, ols
from coretoolkit.summary import format_p_value

__all__ = ["DataError", "Fit", "datasets", "format_p_value", "ols", "plots", "simple"]
