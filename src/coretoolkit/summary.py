"""A fitted model as a report for people to read."""

from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

if TYPE_CHECKING:
    from coretoolkit.model import Fit


def format_p_value(p: float) -> str:
    """Three significant digits, or a bound for a p-value too small for the computer to hold.

    Examples:
        >>> format_p_value(0.000134059), format_p_value(0.0)
        ('0.000134', '< 1e-300')
    """
    return "< 1e-300" if p < 1e-300 else f"{p:.3g}"


@dataclass(frozen=True, repr=False, eq=False)
class Summary:
    """The report from `Fit.summary`: text when printed, and a table in a notebook."""

    title: str
    table: pd.DataFrame
    notes: list[str]

    def __repr__(self) -> str:
        return "\n".join([self.title, "", self.table.to_string(), "", *self.notes])

    def _repr_html_(self) -> str:
        notes = "<br>".join(map(escape, self.notes))
        table = self.table.to_html(border=0, escape=True)
        return f"<div><p><code>{escape(self.title)}</code></p>{table}<p>{notes}</p></div>"


def summarise(fit: "Fit", residuals: np.ndarray, has_intercept: bool) -> Summary:
    """Round the numbers of a fit, and say in words whatever is unusual about it."""
    tidy, model = fit.tidy().set_index("term").rename_axis(None), fit.glance().iloc[0]
    table = tidy.map("{:.6g}".format).assign(p_value=tidy["p_value"].map(format_p_value))
    quartiles = ", ".join(f"{q:.4g}" for q in np.quantile(residuals, [0, 0.25, 0.5, 0.75, 1]))
    kind = "R²" if has_intercept else "Uncentred R² (no intercept, so measured about zero)"
    notes = [
        f"Rows: {fit.nobs:,} used, {fit.n_dropped:,} dropped for missing values. Intervals: 95%",
        f"Residuals (min, quartiles, max): {quartiles}",
        f"Residual standard error: {fit.sigma:.4g} on {fit.df_residual:,} degrees of freedom",
        f"{kind}: {model.r_squared:.4f}, adjusted: {model.adj_r_squared:.4f}",
    ]
    if model.df:
        degrees, p_value = f"{model.df:.0f} and {fit.df_residual:,}", format_p_value(model.p_value)
        notes.append(f"F: {model.statistic:,.2f} on {degrees} degrees of freedom, p: {p_value}")
    if fit.aliased:
        notes.append(f"Aliased with earlier terms, so not estimated: {', '.join(fit.aliased)}")
    if np.ptp(fit.design.y) == 0:
        notes.append("The response is constant: there is no variation to explain.")
    elif fit.sse == 0:
        notes.append("The fit is perfect: with no residual variation, the tests mean nothing.")
    return Summary(fit.design.formula.text, table, notes)
