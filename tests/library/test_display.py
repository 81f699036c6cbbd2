"""Summaries and plots show the numbers of the fit."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

from coretoolkit import DataError, datasets, ols, plots

PLOTS = [plots.fitted_line, plots.residuals, plots.qq, plots.leverage, plots.coefficients]


def test_summary_text(cars):
    summary = ols("mpg ~ wt", cars).summary()
    assert str(summary) == repr(summary)
    for part in ("37.2851", "1.29e-10", "3.046 on 30", "R²: 0.7528", "91.38 on 1 and 30"):
        assert part in str(summary)
        assert part in summary._repr_html_()
    assert "Uncentred" not in str(summary)
    assert "Uncentred R² (no intercept" in str(ols("mpg ~ 0 + wt", cars).summary())


def test_underflow_is_shown_as_a_bound():
    summary = ols("price ~ carat", datasets.load("diamonds")).summary()
    assert str(summary).count("< 1e-300") == 3


def test_html_escapes_formula_levels_and_notes(cars):
    data = cars.assign(kind=np.where(cars["am"], "<i>", "<b>"), **{"<u>": cars["am"]})
    html = ols("mpg ~ kind + `<u>`", data).summary()._repr_html_()
    assert "<i>" not in html and "<u>" not in html
    assert html.count("&lt;i&gt;") == 1 and html.count("&lt;u&gt;") == 3


@pytest.mark.parametrize("plot", PLOTS)
def test_plots_use_the_given_axes_and_the_style(cars, plot):
    fit, palette = ols("mpg ~ wt", cars), ["#112233", "#445566"]
    with plt.rc_context({"axes.prop_cycle": plt.cycler(color=palette)}):
        figure, (ax, other) = plt.subplots(2)
        assert plot(fit, ax=ax) is ax
        figure.canvas.draw()
        colours = [line.get_color() for line in ax.lines]
        colours += [c for layer in ax.collections for c in layer.get_facecolor()]
        assert {to_hex(colour) for colour in colours} <= set(palette)
    assert ax.has_data() and ax.get_xlabel() and not other.has_data()
    assert plot(fit).figure is not figure


@pytest.mark.parametrize("plot", PLOTS)
def test_plots_survive_a_perfect_fit(cars, plot):
    plot(ols("I(2 * wt) ~ wt", cars)).figure.canvas.draw()


def test_fitted_line_and_band(cars):
    fit = ols("mpg ~ wt + I(wt**2)", cars)
    ax = plots.fitted_line(fit, interval="prediction", level=0.8)
    x, y = ax.lines[0].get_data()
    np.testing.assert_allclose(y, np.polyval(np.polyfit(cars["wt"], cars["mpg"], 2), x))
    band = ax.collections[1].get_paths()[0].vertices[:, 1]
    assert band.max() == pytest.approx(fit.predict(cars, "prediction", 0.8)["upper"].max())
    with pytest.raises(DataError, match="one numeric predictor"):
        plots.fitted_line(ols("mpg ~ wt + hp", cars))


def test_a_transformed_predictor_goes_on_the_axis_and_crowds_are_rasterized(cars):
    diamonds = datasets.load("diamonds")
    ax = plots.fitted_line(ols("log(price) ~ log(carat)", diamonds))
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("log(carat)", "log(price)")
    points = ax.collections[0]
    np.testing.assert_allclose(points.get_offsets(), np.log(diamonds[["carat", "price"]]))
    assert points.get_rasterized()
    assert not plots.fitted_line(ols("mpg ~ wt", cars)).collections[0].get_rasterized()


def test_diagnostic_plots(cars):
    fit = ols("mpg ~ wt", cars)
    rows, ax = fit.augment(), plots.leverage(fit)
    np.testing.assert_allclose(ax.collections[0].get_offsets(), rows[["leverage", "std_residual"]])
    beyond = rows["std_residual"].abs() > np.interp(rows["leverage"], *ax.lines[0].get_data())
    assert list(rows["model"][beyond]) == ["Chrysler Imperial"]
    points = plots.residuals(fit).collections[0].get_offsets()
    np.testing.assert_allclose(points, rows[["fitted", "residual"]])


def test_coefficients_of_a_fit_or_of_a_table(cars):
    ax = plots.coefficients(ols("mpg ~ wt + hp", cars))
    assert [label.get_text() for label in ax.get_yticklabels()] == ["wt", "hp"]
    slopes = pd.concat(ols("mpg ~ wt", d).tidy()[1:].assign(cyl=k) for k, d in cars.groupby("cyl"))
    ax = plots.coefficients(slopes, label="cyl")
    assert [label.get_text() for label in ax.get_yticklabels()] == ["4", "6", "8"]
    ends = np.array(ax.collections[0].get_segments())[:, :, 0]
    np.testing.assert_allclose(ends, slopes[["conf_low", "conf_high"]])
