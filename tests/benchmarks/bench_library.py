"""Time and peak memory of a fit and its coefficient table, beside statsmodels.

Time is the least CPU time over alternating runs. Memory is tracemalloc's peak, which counts NumPy's
arrays and leaves out the data. Linear algebra runs on one thread unless OMP_NUM_THREADS is set.
"""

import os

os.environ.setdefault("OMP_NUM_THREADS", "1")

import time
import tracemalloc

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from coretoolkit import datasets, ols

REPEATS = {40: 200, 54_000: 20, 1_000_000: 3}
FORMULAS = {
    "simple": "price ~ carat",
    "categorical": "np.log(price) ~ np.log(carat) + cut + color + clarity",
    "ill-conditioned": "price ~ depth + I(depth**2) + I(depth**3)",
    "year": "price ~ year",
    "high R²": "I(1000 * carat + x) ~ carat",
    "year and categories": "price ~ year + carat + cut + color + clarity",
}


def ours(formula, data):
    return ols(formula, data).tidy()


def theirs(formula, data):
    fit = smf.ols(formula, data).fit()
    low, high = fit.conf_int().to_numpy().T
    columns = {"estimate": fit.params, "std_error": fit.bse, "statistic": fit.tvalues}
    return pd.DataFrame(columns | {"p_value": fit.pvalues, "conf_low": low, "conf_high": high})


def milliseconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return 1e3 * (time.process_time() - start)


def megabytes(function, *arguments):
    tracemalloc.start()
    function(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def sample(diamonds, rows):
    """Diamonds drawn at random, with every grade present so that both fit the same model."""
    every_grade = pd.concat(diamonds.groupby(g).head(1) for g in ("cut", "color", "clarity"))
    rest = diamonds.sample(rows - len(every_grade), replace=True, random_state=1)
    year = np.random.default_rng(1).integers(2015, 2025, rows)  # made up: a column far from zero
    return pd.concat([every_grade, rest], ignore_index=True).assign(year=year)


def main():
    diamonds = datasets.load("diamonds")
    print("| Rows | Formula | Ours, ms | statsmodels, ms | Speed-up | Ours, MB | statsmodels, MB |")
    print("|--:|---|--:|--:|--:|--:|--:|")
    for rows, repeats in REPEATS.items():
        data = sample(diamonds, rows)
        for name, formula in FORMULAS.items():
            table = ours(formula, data).set_index("term")
            expected = theirs(formula, data).loc[table.index]
            np.testing.assert_allclose(table, expected, rtol=1e-6, atol=1e-12)
            runs = [
                [milliseconds(f, formula, data) for f in (ours, theirs)] for _ in range(repeats)
            ]
            our_time, their_time = np.min(runs, axis=0)
            our_peak, their_peak = (megabytes(f, formula, data) for f in (ours, theirs))
            print(
                f"| {rows:,} | {name} | {our_time:.2f} | {their_time:.2f}"
                f" | {their_time / our_time:.1f}× | {our_peak:.2f} | {their_peak:.2f} |"
            )


if __name__ == "__main__":
    main()
