"""Linear regression, small enough to read."""

from coretoolkit import datasets, simple
from coretoolkit.errors import DataError

__all__ = ["DataError", "datasets", "simple"]
