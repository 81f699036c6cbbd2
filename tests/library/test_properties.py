"""Identities of least squares, and agreement with statsmodels, on seeded random designs."""

import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from coretoolkit import ols, simple

FORMULAS = [
    "y ~ 1",
    "y ~ x",
    "y ~ 0 + x + z",
    "y ~ x + I(x**2) + np.log(z)",
    "y ~ x * z + g",
    "y ~ x * g",
    "y ~ x:g",
    "y ~ g * C(k)",
    "y ~ g + g:C(k)",
    "y ~ 0 + g + C(k)",
    "y ~ 0 + g:C(k)",
    "y ~ x * g * C(k)",
    "y ~ x:z + x:g",
]
agree = partial(np.testing.assert_allclose, rtol=1e-7, atol=1e-9)


@pytest.fixture(params=range(4))
def data(request):
    rng = np.random.default_rng(request.param)
    n = rng.integers(40, 200)
    x, cell = rng.normal(rng.uniform(-3, 3), 2, n), rng.permutation(n) % 6
    y = rng.normal() * x + cell + rng.standard_t(4, n)
    groups = {"g": np.array(["a", "b", "c"])[cell % 3], "k": cell // 3}
    return pd.DataFrame({"y": y, "x": x, "z": rng.lognormal(size=n)} | groups)


@pytest.mark.parametrize("formula", FORMULAS)
def test_agrees_with_statsmodels(formula, data):
    ours, theirs = ols(formula, data), smf.ols(formula, data).fit()
    table = ours.tidy(level=0.9).set_index("term")
    assert sorted(table.index) == sorted(theirs.params.index)
    expected = [theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, theirs.conf_int(0.1)]
    agree(table, pd.concat(expected, axis=1).loc[table.index])
    agree(ours.tidy(robust=True)["std_error"], theirs.HC3_se[table.index])
    agree(ours.glance()["aic"], theirs.aic + 2)
    agree(ours.augment()["leverage"], theirs.get_influence().hat_matrix_diag)
    band = theirs.get_prediction(data[:3]).conf_int(obs=True, alpha=0.2)
    agree(ours.predict(data[:3], "prediction", level=0.8)[["lower", "upper"]], band)


@pytest.mark.parametrize("formula", ["y ~ 1", "y ~ 0 + x + z"])
def test_r_squared_without_slopes_or_intercept(formula, data):
    theirs = smf.ols(formula, data).fit()
    row = ols(formula, data).glance().iloc[0]
    agree(row[["r_squared", "adj_r_squared"]], [theirs.rsquared, theirs.rsquared_adj])


def test_nested_f_test_agrees_with_statsmodels(data):
    formulas = "y ~ x + z + g", "y ~ I(x + z)"
    larger, smaller = (ols(formula, data) for formula in formulas)
    their_larger, their_smaller = (smf.ols(formula, data).fit() for formula in formulas)
    row = larger.compare(smaller)[["statistic", "p_value", "df"]]
    agree(row.iloc[0], their_larger.compare_f_test(their_smaller))


def test_residuals_are_perpendicular_and_squares_add_up(data):
    fit = ols("y ~ x * z + g", data)
    rows = fit.augment()
    columns = [np.ones(len(data)), data.x, data.z, data.x * data.z, data.g == "b"]
    agree(np.array(columns) @ rows["residual"], 0)
    sst, ssr = (((rows[name] - data.y.mean()) ** 2).sum() for name in ("y", "fitted"))
    agree([ssr + fit.sse, fit.anova()["sum_sq"].sum()], sst)
    agree(rows["leverage"].sum(), len(fit.coefficients))


def test_row_order_does_not_matter(data):
    fit, shuffled = (ols("y ~ x * g", d) for d in (data, data.sample(frac=1, random_state=0)))
    pd.testing.assert_frame_equal(shuffled.tidy(), fit.tidy(), rtol=1e-9)
    pd.testing.assert_frame_equal(shuffled.augment().sort_index(), fit.augment(), rtol=1e-9)


@pytest.mark.parametrize("unit", [1e-100, 1e-9, 2.54, 1e12, 1e100])
def test_units_do_not_matter(data, unit):
    before = ols("y ~ x + z", data).tidy()
    after = ols("y ~ x + z", data.assign(x=data.x * unit, y=data.y * 1e-20)).tidy()
    agree(after["estimate"] * [1, unit, 1] / 1e-20, before["estimate"])
    agree(after["statistic"], before["statistic"])


def test_simple_agrees_with_ols(data):
    expected = ols("y ~ x", data).tidy(level=0.99)
    pd.testing.assert_frame_equal(simple.tidy(data.x, data.y, level=0.99), expected, rtol=1e-9)


@pytest.mark.parametrize("transform", ["center(x)", "scale(x)", "poly(x, 3)"])
def test_new_rows_are_transformed_as_the_fitted_rows_were(data, transform):
    raw = "x + I(x**2) + I(x**3)" if "poly" in transform else "x"
    expected = smf.ols(f"y ~ {raw}", data).fit().predict(data[:1])
    agree(ols(f"y ~ {transform}", data).predict(data[:1])["fitted"], expected)


@pytest.mark.parametrize("offset", [0, 1e6])
def test_memory_grows_with_rows_and_not_their_square(offset):
    n, rng = 20_000, np.random.default_rng(0)
    data = pd.DataFrame({"x": offset + rng.normal(size=n), "y": rng.normal(size=n)})
    tracemalloc.start()
    fit = ols("y ~ x", data)
    fit.tidy(robust=True), fit.augment(), fit.predict(data, "prediction"), fit.vif()
    fit.compare(ols("y ~ 1", data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1000 * n
