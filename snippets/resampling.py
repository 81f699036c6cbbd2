"""The cells that lecture-5/resampling.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.multitest import multipletests

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# ruff: noqa: B018, SIM300
# mypy: disable-error-code="no-untyped-call, no-untyped-def"
# fmt: off

# --8<-- [start:one_resample]
rng = np.random.default_rng(1)
cars = datasets.load("mtcars")
n = len(cars)
fit = smf.ols("mpg ~ wt", data=cars).fit()

resample = cars.sample(n, replace=True, random_state=rng)
refit = smf.ols("mpg ~ wt", data=resample).fit()
print(f"original slope  {fit.params['wt']:.2f}")
print(f"resampled slope {refit.params['wt']:.2f}")
print(f"different cars  {resample['model'].nunique()} of {n}")
# --8<-- [end:one_resample]

# --8<-- [start:bootstrap]
def slopes(x, y):
    """The least-squares slope of each row of y on that row of x."""
    dx = x - x.mean(axis=-1, keepdims=True)
    dy = y - y.mean(axis=-1, keepdims=True)
    return (dx * dy).sum(axis=-1) / (dx**2).sum(axis=-1)


wt, mpg = cars["wt"].to_numpy(), cars["mpg"].to_numpy()
rows = rng.integers(n, size=(10_000, n))
boot_slopes = slopes(wt[rows], mpg[rows])
boot_se = boot_slopes.std(ddof=1)
low, high = np.quantile(boot_slopes, [0.025, 0.975])
print(f"standard error {boot_se:.2f}, interval {low:.2f} to {high:.2f}")
# --8<-- [end:bootstrap]

# --8<-- [start:histogram]
grid = np.linspace(-8.5, -2.5, 200)
formula = stats.t(fit.df_resid, fit.params["wt"], fit.bse["wt"])
fig, ax = plt.subplots()
ax.hist(boot_slopes, bins=60, range=(-8.5, -2.5), density=True, alpha=0.7, label="Bootstrap")
ax.plot(grid, formula.pdf(grid), color="C1", label="Formula")
for limit in (low, high):
    ax.axvline(limit, color="gray", linestyle="--")
ax.set(xlabel="Slope (mpg per 1,000 lb)", ylabel="Density")
ax.legend(loc="upper left")
# --8<-- [end:histogram]

# --8<-- [start:compare]
robust = smf.ols("mpg ~ wt", data=cars).fit(cov_type="HC3", use_t=True)
pd.DataFrame(
    [
        [fit.bse["wt"], *fit.conf_int().loc["wt"]],
        [robust.bse["wt"], *robust.conf_int().loc["wt"]],
        [boot_se, low, high],
    ],
    index=["Usual formula", "HC3 formula", "Bootstrap"],
    columns=["std_error", "lower", "upper"],
).round(2)
# --8<-- [end:compare]

# --8<-- [start:small_samples]
x = rng.normal(size=(1000, 12))
y = 2 * x + rng.normal(size=x.shape)
picks = rng.integers(12, size=(500, 12))
limits = np.quantile(slopes(x[:, picks], y[:, picks]), [0.025, 0.975], -1)
coverage = np.mean((limits[0] < 2) & (2 < limits[1]))
print(f"coverage {coverage:.1%}")
# --8<-- [end:small_samples]

# --8<-- [start:shuffle]
qsec = cars["qsec"].to_numpy()
observed = slopes(qsec, mpg)
shuffled = rng.permuted(np.tile(mpg, (9_999, 1)), axis=-1)
null_slopes = slopes(qsec, shuffled)

as_extreme = np.sum(np.abs(null_slopes) >= abs(observed))
p_shuffle = (as_extreme + 1) / (len(null_slopes) + 1)
p_formula = smf.ols("mpg ~ qsec", data=cars).fit().pvalues["qsec"]
print(f"slope {observed:.2f} mpg per second")
print(f"p-value by shuffling {p_shuffle:.3f}, by t test {p_formula:.3f}")
# --8<-- [end:shuffle]

# --8<-- [start:null]
fig, ax = plt.subplots()
ax.hist(null_slopes, bins=60, alpha=0.7)
ax.axvline(observed, color="C1", label="Observed")
ax.axvline(-observed, color="C1", linestyle="--", label="Its mirror image")
ax.set(xlabel="Slope after shuffling (mpg per second)", ylabel="Shuffles")
ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
# --8<-- [end:null]

# --8<-- [start:many_tests]
real = np.arange(1000) < 100
true_slopes = np.where(real, 0.4, 0)
x = rng.normal(size=(1000, 50))
y = true_slopes[:, None] * x + rng.normal(size=x.shape)
p_values = stats.pearsonr(x, y, axis=-1).pvalue  # the slope's t test

flagged = {
    "No correction": p_values < 0.05,
    "Bonferroni": multipletests(p_values, method="bonferroni")[0],
    "Benjamini-Hochberg": multipletests(p_values, method="fdr_bh")[0],
}
found = pd.DataFrame(flagged).groupby(np.where(real, "real", "false")).sum()
found.T
# --8<-- [end:many_tests]
