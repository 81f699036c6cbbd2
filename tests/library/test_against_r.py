"""R's answers; the file's "about" entry says which R wrote them and with what conventions."""

import json
import re
from functools import cache, partial
from pathlib import Path

import numpy as np
import pytest

from coretoolkit import datasets, ols, plots, simple

R = json.loads(Path(__file__).with_name("r_reference.json").read_text())
MODELS = R["models"] | R["diamonds_per_color"]
WITH_DIAGNOSTICS = [name for name, model in MODELS.items() if "hat" in model]
agree = partial(np.testing.assert_allclose, rtol=1e-9, atol=0)


@cache
def fitted(name):
    data = datasets.load(MODELS[name]["data"].removesuffix(".csv"))
    if name in R["diamonds_per_color"]:
        data = data[data["color"] == name]
    return ols(MODELS[name]["formula"].replace("factor(", "C("), data)


def as_in_r(terms):
    terms = [re.sub(r"\[T\.(.*?)\]", r"\1", term) for term in terms]
    return [term.replace("C(", "factor(").replace("Intercept", "(Intercept)") for term in terms]


@pytest.mark.parametrize("name", MODELS)
def test_tidy(name):
    table, r = fitted(name).tidy(), MODELS[name]
    assert as_in_r(table["term"]) == r["terms"]
    agree(fitted(name).coefficients, r["coefficients"])
    agree(table["estimate"], r["coefficients"])
    agree(table["std_error"], r["se"])
    agree(table["statistic"], r["t"])
    agree(table["p_value"], r["p"])
    agree(table["conf_low"], r["confint_lower"])
    agree(table["conf_high"], r["confint_upper"])
    agree(fitted(name).tidy(robust=True)["std_error"], r["se_hc3"])


@pytest.mark.parametrize("name", MODELS)
def test_glance(name):
    row, r = fitted(name).glance(), MODELS[name]
    names_in_r = {
        "r_squared": "r_squared",
        "adj_r_squared": "adj_r_squared",
        "sigma": "sigma",
        "statistic": "f_statistic",
        "p_value": "f_p",
        "df": "df_model",
        "log_lik": "log_lik",
        "aic": "aic",
        "bic": "bic",
        "deviance": "sse",
        "df_residual": "df_residual",
        "nobs": "n",
    }
    assert list(row) == list(names_in_r)
    agree(row.iloc[0], [r[key] for key in names_in_r.values()])
    quartiles = fitted(name).augment()["residual"].quantile([0, 0.25, 0.5, 0.75, 1])
    agree(quartiles, r["residual_quantiles"])


@pytest.mark.parametrize("name", MODELS)
def test_anova(name):
    table, r = fitted(name).anova(), MODELS[name]["anova"]
    assert as_in_r(table["term"]) == r["source"]
    expected = np.array([r[key] for key in ("df", "sum_sq", "mean_sq", "f", "p")], dtype=float)
    agree(table[["df", "sum_sq", "mean_sq", "statistic", "p_value"]], expected.T)


@pytest.mark.parametrize("name", WITH_DIAGNOSTICS)
def test_diagnostics(name):
    fit, r = fitted(name), MODELS[name]
    rows, df = fit.augment(), fit.df_residual
    agree(rows["fitted"], r["fitted"])
    agree(rows["residual"], r["residuals"])
    agree(rows["leverage"], r["hat"])
    agree(standard := rows["std_residual"], r["standardized_residuals"])
    agree(standard * np.sqrt((df - 1) / (df - standard**2)), r["studentized_residuals"])
    agree(rows["cooks_distance"], r["cooks_distance"])
    assert as_in_r(fit.vif().index) == list(r["vif"])
    agree(fit.vif(), list(r["vif"].values()))
    points = plots.qq(fit).collections[0].get_offsets()
    agree(points.T, [r["qq"]["theoretical"], r["qq"]["sample"]])


@pytest.mark.parametrize("interval", ["confidence", "prediction"])
@pytest.mark.parametrize("name", WITH_DIAGNOSTICS)
def test_predictions(name, interval):
    r = MODELS[name]["predictions"]
    table = fitted(name).predict(r["at"], interval=interval)
    assert list(table) == ["fitted", "lower", "upper"]
    agree(table.T, [r["fit"], r[f"{interval}_lower"], r[f"{interval}_upper"]])


def test_nested_f_test_matches_the_last_row_of_anova():
    smaller = ols("price ~ carat + color", datasets.load("diamonds"))
    row = fitted("diamonds_carat_by_color").compare(smaller).iloc[0]
    r = MODELS["diamonds_carat_by_color"]["anova"]
    assert row["term"] == "carat:color"
    agree(row.iloc[1:].tolist(), [r[key][2] for key in ("df", "sum_sq", "mean_sq", "f", "p")])


@pytest.mark.parametrize("name", ["spending", "mtcars_wt"])
def test_simple(name):
    r = MODELS[name]
    data = datasets.load(r["data"].removesuffix(".csv"))
    y, x = (data[column] for column in r["formula"].split(" ~ "))
    keys = ("coefficients", "se", "t", "p", "confint_lower", "confint_upper")
    agree(simple.tidy(x, y).drop(columns="term").T, [r[key] for key in keys])
    agree(simple.residuals(x, y), r["residuals"])
    agree(simple.predict(x, y, r["predictions"]["at"][x.name]), r["predictions"]["fit"])
    agree([simple.ssr(x, y), simple.sse(x, y)], r["anova"]["sum_sq"])
    agree([simple.sst(x, y), simple.sums_of_squares(x, y)[2]], sum(r["anova"]["sum_sq"]))
    agree([simple.r_squared(x, y), simple.sigma(x, y)], [r["r_squared"], r["sigma"]])


def test_diamond_grades_are_in_r_order():
    diamonds = datasets.load("diamonds")
    for grade, levels in R["about"]["factor_levels"].items():
        assert diamonds[grade].cat.ordered
        assert list(diamonds[grade].cat.categories) == levels
    means = diamonds.groupby("cut", observed=True)["price"].mean()
    agree(means, R["diamonds_summaries"]["by_cut"]["mean_price"])
