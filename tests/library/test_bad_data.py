"""Awkward data gives a defined answer, or an error that names the column and the cure."""

import numpy as np
import pandas as pd
import pytest

from coretoolkit import DataError, datasets, ols, simple


def same_fit(a, b):
    np.testing.assert_allclose(a.coefficients.dropna(), b.coefficients, rtol=1e-10)
    pd.testing.assert_frame_equal(a.glance(), b.glance(), rtol=1e-10)


@pytest.mark.parametrize("dtype", ["float64", "Float64"])
def test_only_needed_rows_are_dropped_and_augment_stays_aligned(cars, dtype):
    gappy = cars.astype({"wt": dtype, "cyl": "Int64"}).assign(hp=np.nan)
    gappy.loc[2, "wt"] = gappy.loc[5, "mpg"] = gappy.loc[9, "cyl"] = np.nan
    gappy.index = gappy.index % 3
    formula = "mpg ~ log(wt) + C(cyl)"
    fit, expected = ols(formula, gappy), ols(formula, cars.drop([2, 5, 9]))
    same_fit(fit, expected)
    assert (fit.nobs, fit.n_dropped) == (29, 3)
    assert "29 used, 3 dropped" in str(fit.summary())
    assert list(fit.coefficients.index[2:]) == ["C(cyl)[T.6]", "C(cyl)[T.8]"]
    rows, expected_rows = fit.augment(), expected.augment()
    assert list(rows.index) == list(expected_rows.index % 3)
    assert list(rows["model"]) == list(expected_rows["model"])
    np.testing.assert_allclose(rows["residual"], expected_rows["residual"])
    assert list(np.flatnonzero(fit.predict(gappy, "confidence")["upper"].isna())) == [2, 9]


@pytest.mark.parametrize("term", ["I(2 * wt)", "I(0 * wt)", "I(0 * wt + 0.1)", "I(wt + 1000000)"])
def test_the_later_term_is_aliased(cars, term):
    fit, reduced = ols(f"mpg ~ wt + {term} + hp", cars), ols("mpg ~ wt + hp", cars)
    assert fit.aliased == [term]
    assert fit.tidy().set_index("term").loc[term].isna().all()
    assert f"not estimated: {term}" in str(fit.summary())
    same_fit(fit, reduced)
    pd.testing.assert_frame_equal(fit.anova(), reduced.anova())
    pd.testing.assert_frame_equal(fit.augment(), reduced.augment())
    pd.testing.assert_frame_equal(fit.predict(cars), reduced.predict(cars))
    np.testing.assert_allclose(fit.vif().dropna(), reduced.vif())


def test_aliasing_is_found_among_many_rows():
    diamonds = datasets.load("diamonds").assign(ideal=lambda d: d["cut"] == "Ideal")
    assert ols("price ~ cut + ideal + x + y + I(x - y)", diamonds).aliased == ["ideal", "I(x - y)"]


def test_an_empty_cell_cannot_be_predicted(cars):
    fit = ols("mpg ~ C(cyl) * C(gear)", cars)
    mean = cars.query("cyl == 8 and gear == 5")["mpg"].mean()
    assert fit.predict({"cyl": 8, "gear": 5})["fitted"].item() == pytest.approx(mean)
    with pytest.raises(DataError, match=r"aliased term C\(cyl\)\[T.8\]:C\(gear\)\[T.4\]"):
        fit.predict({"cyl": 8, "gear": 4})


def test_unused_and_unseen_levels():
    diamonds = datasets.load("diamonds")
    fit = ols("price ~ cut", diamonds.query("cut != 'Fair'"))
    means = diamonds.groupby("cut", observed=True)["price"].mean()
    assert fit.coefficients["Intercept"] == pytest.approx(means["Good"])
    assert fit.predict({"cut": "Ideal"})["fitted"].item() == pytest.approx(means["Ideal"])
    for level in ("Fair", "ideal", 2.5):
        with pytest.raises(DataError, match=f"never saw {level!r} in cut"):
            fit.predict({"cut": level})


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("mpg ~ WT", "no column 'WT'. Did you mean 'wt'"),
        ("mpg ~ log(dips)", "no column 'dips'. Did you mean 'disp'"),
        ("economy ~ wt", "no column 'economy'. Choose from .*'mpg'"),
        ("model ~ wt", "response model is not a number"),
        ("C(am) ~ wt", r"response C\(am\) is not a number"),
        ("mpg ~ log(am)", r"log\(am\) .* needs positive values"),
        ("log(mpg - 20) ~ wt", r"log\(mpg - 20\) .* needs positive values"),
        ("mpg ~ C(sqrt(cyl - 5))", "undefined in some rows"),
        ("mpg ~ I(1 / am)", r"I\(1 / am\) is infinite"),
        ("mpg ~ I(hp^2)", r"Write I\(hp \*\* 2\)"),
        ("mpg ~ wt + wt^2", r"use I\(wt\*\*2\)"),
        ("mpg ~ wt + wt**2", r"use I\(wt\*\*2\)"),
        ("mpg ~ ln(wt)", r"Cannot compute ln\(wt\)"),
        ("mpg ~ I(3)", "one value for each row"),
        ("mpg ~ model", "model has a different level in every row"),
        ("mpg ~ C(wt > 0)", "in every row. Remove"),
        ("mpg ~ 0", "0 coefficients"),
        ("mpg ~ (wt", "Cannot read"),
        ("wt + hp", "Write one response"),
        ("mpg + hp ~ wt", "Write one response"),
    ],
)
def test_bad_formulas(cars, formula, message):
    with pytest.raises(DataError, match=message):
        ols(formula, cars)


@pytest.mark.parametrize("dtype", [object, "string"])
@pytest.mark.parametrize("formula", ["y ~ x", "y ~ log(x)", "y ~ I(2 * x)", "x ~ y"])
@pytest.mark.parametrize(
    "values", [["3,5", "4,1"], ["$326", "$1,200"], ["?", "12"], ["7%", "9%"], ["1.5", "2"]]
)
def test_numbers_read_as_text(values, formula, dtype):
    data = pd.DataFrame({"x": pd.Series(values * 3, dtype=dtype), "y": [1, 5, 2, 7, 3, 6]})
    with pytest.raises(DataError, match=r"^x looks numeric.*pd\.to_numeric.*C\(x\)") as error:
        ols(formula, data)
    assert any(repr(value) in str(error.value) for value in values)
    assert abs(ols("y ~ C(x)", data).coefficients.iloc[1]) == pytest.approx(4)


def test_the_stray_value_is_the_one_named(cars):
    with pytest.raises(DataError, match=r"hp looks numeric .* '\?'"):
        ols("mpg ~ hp", cars.assign(hp=cars["hp"].astype(str).mask(cars.index == 7, "?")))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda d: d.assign(wt=d["wt"].replace(2.62, np.inf)), "wt has infinite values"),
        (lambda d: d.assign(mpg=-np.inf), "mpg has infinite values"),
        (lambda d: d.assign(wt=np.nan), "No rows .*'wt'"),
        (lambda d: d[:0], "No rows"),
        (lambda d: d[:2], "2 coefficients and 2 complete rows"),
        (lambda d: d.assign(wt=pd.date_range("2020", periods=32)), "wt has type datetime"),
        (lambda d: d.rename(columns={"hp": "wt"}), "Several columns are called 'wt'"),
    ],
)
def test_bad_tables(cars, spoil, message):
    with pytest.raises(DataError, match=message):
        ols("mpg ~ wt", spoil(cars))


@pytest.mark.parametrize("name", ["scale", "C", "log", "floor area"])
def test_awkward_column_names(cars, name):
    renamed = cars.rename(columns={"wt": name})
    same_fit(ols(f"mpg ~ `{name}` + log(hp)", renamed), ols("mpg ~ wt + log(hp)", cars))
    same_fit(ols(f"mpg ~ sqrt(`{name}`)", renamed), ols("mpg ~ sqrt(wt)", cars))


def test_bad_arguments(cars):
    fit = ols("mpg ~ wt + hp", cars)
    for call, message in [
        (lambda: fit.tidy(level=95), "such as 0.95"),
        (lambda: fit.predict(cars, interval="both"), "interval must be"),
        (lambda: fit.predict({"wt": 3}), "no column 'hp'"),
        (lambda: fit.predict({"wt": "heavy", "hp": 90}), "wt was numeric"),
        (lambda: fit.compare(ols("mpg ~ qsec", cars)), "nested"),
        (lambda: fit.compare(fit), "nested"),
        (lambda: fit.compare(ols("mpg ~ wt", cars[1:])), "same rows"),
        (lambda: ols("mpg ~ 0 + wt + hp", cars).vif(), "needs an intercept"),
        (lambda: datasets.load("iris"), "no data set 'iris'.*mtcars"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()
    with pytest.raises(TypeError, match="formula and then a DataFrame"):
        ols(cars, "mpg ~ wt")


@pytest.mark.parametrize(
    ("intercept", "slope", "r_squared", "note"),
    [(0.3, 0.7, 1, "perfect"), (0.1, 0, np.nan, "constant"), (0, 0, np.nan, "constant")],
)
def test_perfect_fits_and_constant_responses(cars, intercept, slope, r_squared, note):
    data = cars.assign(y=intercept + slope * cars["wt"])
    fit = ols("y ~ wt + hp", data)
    np.testing.assert_allclose(fit.coefficients, [intercept, slope, 0], rtol=1e-14)
    np.testing.assert_equal(fit.glance()[["sigma", "r_squared"]].to_numpy(), [[0, r_squared]])
    for table in (fit.tidy(), fit.tidy(robust=True), fit.anova()):
        assert np.isnan(table.set_index("term").loc["hp", "p_value"])
    assert fit.augment()["std_residual"].isna().all()
    np.testing.assert_allclose(fit.predict(data, "prediction")["upper"], data["y"])
    assert note in str(fit.summary())
    np.testing.assert_allclose(simple.r_squared(data["wt"], data["y"]), r_squared)
    table = simple.tidy(data["wt"], data["y"])
    np.testing.assert_allclose(table["estimate"], [intercept, slope], atol=1e-14)


def test_a_point_that_fixes_the_line_has_no_standardised_residual():
    rows = ols("y4 ~ x4", datasets.load("anscombe")).augment()
    assert rows.loc[rows["cooks_distance"].isna(), ["x4", "leverage"]].values.tolist() == [[19, 1]]


def test_later_edits_reach_neither_a_fit_nor_a_data_set(cars):
    fit = ols("mpg ~ wt", cars)
    before = fit.augment()["fitted"]
    cars.loc[0, ["mpg", "wt"]] = 0.0
    assert fit.augment()["fitted"].equals(before)
    assert datasets.load("mtcars").loc[0, "mpg"] == 21


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([1, 2, 3], [1, 2], "x has 3 values and y has 2"),
        ([0.1, 0.1, 0.1], [1, 2, 3], "x is constant"),
        ([1, 2, 3], [1, np.nan, 3], "y has missing"),
        ([1, np.inf, 3], [1, 2, 3], "x has missing or infinite"),
        ([1, 2], [1, 2], "sigma needs at least 3 points"),
        ([[1], [2], [3]], [1, 2, 3], "x has shape"),
        ([1, 2, 3], ["1", "?", "3"], "y must hold numbers"),
    ],
)
def test_simple_checks_its_input(x, y, message):
    with pytest.raises(DataError, match=message):
        simple.sigma(x, y)


@pytest.mark.parametrize("term", ["I(wt - wt.mean())", "I(wt / wt.max())", "I(wt > wt.median())"])
def test_a_term_that_depends_on_other_rows_refuses_to_predict(term):
    fit = ols(f"mpg ~ {term}", datasets.load("mtcars"))
    with pytest.raises(DataError, match="depends on the other rows"):
        fit.predict({"wt": 5})
