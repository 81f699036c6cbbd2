"""Hard problems: exact rational arithmetic always, and NIST's when NIST_DIR names their folder."""

import os
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from coretoolkit import ols


def correct_digits(computed, truth):
    """The fewest over all entries: relative, or absolute where the truth is zero."""
    truth = np.asarray(truth, dtype=float)
    error = np.abs(np.asarray(computed) - truth) / np.where(truth == 0, 1, np.abs(truth))
    return -np.log10(np.maximum(error.max(), 1e-15))


def polynomial(degree):
    return "y ~ x" + "".join(f" + I(x**{power})" for power in range(2, degree + 1))


def exact_fit(X, y):
    """Coefficients and standard errors by Gauss-Jordan elimination on fractions."""
    X, y = (np.vectorize(Fraction)(np.array(a, dtype=object)) for a in (X, y))
    n, p = X.shape
    system = np.column_stack([X.T @ X, np.eye(p, dtype=object), X.T @ y])
    for j in range(p):
        system[j] /= system[j, j]
        for other in set(range(p)) - {j}:
            system[other] -= system[other, j] * system[j]
    residuals = y - X @ system[:, -1]
    variances = residuals @ residuals / (n - p) * np.diag(system[:, p:-1])
    return system[:, -1].astype(float), np.sqrt(variances.astype(float))


HARD = {
    "raw years cubed": (np.arange(1990, 2025), 3),
    "Unix times, a second apart": (1_700_000_000 + np.arange(60), 1),
    "Unix times squared, which overflows integers": (4_000_000_000 + 2**16 * np.arange(40), 2),
    "a seventh-degree polynomial": (np.arange(30), 7),
    "an easy line": (np.arange(-10, 20), 1),
}


@pytest.mark.parametrize("noise", [1e-6, 1, 1e6])
@pytest.mark.parametrize("name", HARD)
def test_against_exact_arithmetic(name, noise):
    x, degree = HARD[name]
    y = 50 + 3 * np.arange(len(x)) + np.random.default_rng(0).normal(0, noise, len(x))
    coefficients, errors = exact_fit([[v**k for k in range(degree + 1)] for v in x.tolist()], y)
    table = ols(polynomial(degree), pd.DataFrame({"x": x, "y": y})).tidy()
    assert correct_digits(table["estimate"], coefficients) >= 13
    assert correct_digits(table["std_error"], errors) >= 13


@pytest.mark.parametrize("slope", [0.01, 1, 1e4, 1e9])
@pytest.mark.parametrize(("x_mean", "y_mean"), [(2020, 0), (1.7e9, 0), (3, 1e9)])
def test_many_rows_far_from_zero(x_mean, y_mean, slope):
    rng = np.random.default_rng(0)
    x, noise = np.sort(rng.normal(size=9000)), rng.normal(size=9000)
    noise -= np.polyval(np.polyfit(x, noise, 1), x)  # so that the fitted slope is `slope`
    x, y = x_mean + x, y_mean + slope * x + noise
    coefficients, errors = exact_fit([[1, value] for value in x.tolist()], y)
    fit = ols("y ~ x", pd.DataFrame({"x": x, "y": y}))
    assert correct_digits(fit.coefficients, coefficients) >= 13
    assert correct_digits(fit.tidy()["std_error"], errors) >= 13
    assert correct_digits(fit.glance()["statistic"], (coefficients[1] / errors[1]) ** 2) >= 12


def nist_digits(name):
    lines = (Path(os.environ["NIST_DIR"]) / f"{name}.dat").read_text().splitlines()
    certified = [line.split()[1:] for line in lines[30:60] if re.match(r"\s*B\d+\s", line)]
    coefficients, errors = np.array(certified, dtype=float).T
    data = pd.DataFrame(np.loadtxt(lines[60:]))
    if name == "Longley":
        data.columns = ["y", *"abcdef"]
        formula = "y ~ a + b + c + d + e + f"
    else:
        data.columns = ["y", "x"]
        formula = "y ~ 0 + x" if name.startswith("NoInt") else polynomial(len(certified) - 1)
    table = ols(formula, data).tidy()
    return correct_digits(table["estimate"], coefficients), correct_digits(table.std_error, errors)


if os.environ.get("NIST_DIR"):
    NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
    NIST += [f"Wampler{number}" for number in range(1, 6)]

    @pytest.mark.parametrize("name", NIST)
    def test_nist(name):
        assert np.min(nist_digits(name)) >= (7 if name == "Filip" else 13)
