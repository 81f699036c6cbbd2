"""Pictures of a fit. Each draws on `ax`, or on a new figure, and returns the Axes.

Examples:
    >>> from coretoolkit import datasets, ols, plots
    >>> plots.fitted_line(ols("mpg ~ wt", datasets.load("mtcars"))).get_xlabel()
    'wt'
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import numpy as np
import pandas as pd
from scipy import special

from coretoolkit.errors import DataError
from coretoolkit.model import Fit

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def fitted_line(
    fit: Fit,
    ax: Axes | None = None,
    *,
    interval: Literal["confidence", "prediction"] | None = "confidence",
    level: float = 0.95,
) -> Axes:
    """The data, and the fitted line or curve with its band, for one numeric predictor."""
    design = fit.design
    if len(design.predictors) != 1 or design.levels:
        raise DataError("fitted_line needs one numeric predictor. Try plots.residuals instead.")
    [label] = design.predictors
    x = design.data[label].to_numpy(float)
    grid = np.linspace(x.min(), x.max(), 200)
    new = pd.DataFrame({label: grid})
    if design.names[design.names[0] == "Intercept" :] == design.factors[:1]:
        # A lone transformed predictor, such as log(x), goes on the axis: the line is then straight.
        label, x, grid = design.names[-1], design.X[:, -1], design.encode(new)[0][:, -1]
    line = fit.predict(new, interval, level)
    ax = _scatter(ax, x, design.y, label, design.formula.response)
    ax.plot(grid, line["fitted"], color="C1", label="Fitted line")
    if interval:
        name = f"{100 * level:g}% {interval} interval"
        ax.fill_between(grid, line["lower"], line["upper"], fc="C1", alpha=0.25, label=name)
    return ax


def residuals(fit: Fit, ax: Axes | None = None) -> Axes:
    """Residuals against fitted values: look for a curve, or for spread that changes."""
    rows = fit.augment()
    ax = _scatter(ax, rows["fitted"], rows["residual"], "Fitted value", "Residual")
    ax.axhline(0, color="C1", linestyle="--")
    return ax


def qq(fit: Fit, ax: Axes | None = None) -> Axes:
    """Sorted standardised residuals against normal quantiles: normal errors follow the line."""
    sample = np.sort(fit.augment()["std_residual"].dropna())
    n = len(sample)
    offset = 3 / 8 if n <= 10 else 1 / 2  # R's plotting positions
    normal = special.ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset))
    ax = _scatter(ax, normal, sample, "Normal quantile", "Standardised residual")
    ax.axline((0, 0), slope=1, color="C1", linestyle="--")
    return ax


def leverage(fit: Fit, ax: Axes | None = None) -> Axes:
    """Standardised residuals against leverage; beyond the curves, Cook's distance exceeds ½."""
    rows = fit.augment()
    ax = _scatter(ax, rows["leverage"], rows["std_residual"], "Leverage", "Standardised residual")
    h = np.linspace(0, min(1.05 * rows["leverage"].max(), 1), 200)[1:]
    bound = np.sqrt(0.5 * (fit.nobs - fit.df_residual) * (1 - h) / h)
    ax.set_ylim(ax.get_ylim())  # the curves run to infinity, so the points set the view
    ax.plot(h, bound, color="C1", linestyle="--", label="Cook's distance 0.5")
    ax.plot(h, -bound, color="C1", linestyle="--")
    ax.legend()
    return ax


def coefficients(fit: Fit | pd.DataFrame, ax: Axes | None = None, *, label: str = "term") -> Axes:
    """Estimates and intervals: a fit's slopes, or each row of a tidy table, named by `label`."""
    table = fit.tidy().query("term != 'Intercept'") if isinstance(fit, Fit) else fit
    ax, positions = _axes(ax), np.arange(len(table))
    ax.hlines(positions, table["conf_low"], table["conf_high"], color="C0")
    ax.plot(table["estimate"], positions, "o", color="C0")
    if table["conf_low"].min() < 0 < table["conf_high"].max():
        ax.axvline(0, color="C1", linestyle="--")
    ax.set_yticks(positions, table[label].astype(str).tolist())
    ax.set(xlabel="Estimate and confidence interval", ylim=(len(table), -1))
    return ax


def _axes(ax: Axes | None) -> Axes:
    import matplotlib.pyplot as plt  # slow to import, so it waits for the first plot

    return plt.subplots()[1] if ax is None else ax


def _scatter(
    ax: Axes | None, x: np.ndarray | pd.Series, y: np.ndarray | pd.Series, xlabel: str, ylabel: str
) -> Axes:
    ax, crowded = _axes(ax), len(x) > 2000
    size, alpha = (5, 0.2) if crowded else (None, 0.85)
    ax.scatter(x, y, s=size, color="C0", alpha=alpha, linewidths=0, rasterized=crowded)
    ax.set(xlabel=xlabel, ylabel=ylabel)
    return ax
