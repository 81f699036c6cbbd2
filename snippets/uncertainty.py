"""The cells that lecture-2/uncertainty.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np
import statsmodels.formula.api as smf
from scipy import stats

from coretoolkit import datasets
from coretoolkit.simple import intercept_std_error, slope_std_error, sums_of_squares

# A learner reads these cells, so they are written and wrapped for the page.
# fmt: off

# --8<-- [start:fit]
visits = datasets.load("spending")
x = visits["time_spent"].to_numpy()
y = visits["spend"].to_numpy()
n = len(x)
sxx, _, _ = sums_of_squares(x, y)

fit = smf.ols("spend ~ time_spent", data=visits).fit()
slope_hat = fit.params["time_spent"]
print(f"slope: {slope_hat:.4f} dollars a minute")
# --8<-- [end:fit]

# --8<-- [start:simulate]
true_intercept, true_slope, true_sigma = 11, 3, 2.4

rng = np.random.default_rng(1)
errors = rng.normal(0, true_sigma, size=(10_000, n))
samples = true_intercept + true_slope * x + errors  # one sample a row
slopes, intercepts = np.polyfit(x, samples.T, deg=1)
# --8<-- [end:simulate]

# --8<-- [start:slopes]
fig, ax = plt.subplots()
ax.hist(slopes, bins=50, color="C0", alpha=0.6)
ax.axvline(true_slope, color="gray", label="True slope")
ax.axvline(slope_hat, color="C1", linestyle="--", label="Our ten visits")
ax.set(xlabel="Estimated slope ($ per minute)", ylabel="Number of samples")
ax.legend()
# --8<-- [end:slopes]

# --8<-- [start:noise]
sample_fits = intercepts[:, None] + slopes[:, None] * x
sample_sse = np.sum((samples - sample_fits) ** 2, axis=1)

print(f"true variance:         {true_sigma**2:.2f}")
print(f"mean of SSE / n:       {np.mean(sample_sse / n):.2f}")
print(f"mean of SSE / (n - 2): {np.mean(sample_sse / (n - 2)):.2f}")
# --8<-- [end:noise]

# --8<-- [start:std_errors]
se_intercept, se_slope = intercept_std_error(x, y), slope_std_error(x, y)

print("by hand:    ", np.round([se_intercept, se_slope], 6))
print("statsmodels:", fit.bse.to_numpy().round(6))
# --8<-- [end:std_errors]

# --8<-- [start:t_test]
budget_slope = 3
t_budget = (slope_hat - budget_slope) / se_slope
p_budget = 2 * stats.t.sf(abs(t_budget), df=n - 2)  # both tails
budget_test = fit.t_test(f"time_spent = {budget_slope}")

print(f"t = {t_budget:.3f}")
print(f"tail area by hand:     {p_budget:.3f}")
print(f"tail area statsmodels: {budget_test.pvalue:.3f}")
# --8<-- [end:t_test]

# --8<-- [start:simulated_t]
sample_se = np.sqrt(sample_sse / (n - 2) / sxx)
sample_t = (slopes - true_slope) / sample_se
as_extreme = np.mean(np.abs(sample_t) >= abs(t_budget))
print(f"share of samples at least as extreme: {as_extreme:.3f}")
# --8<-- [end:simulated_t]

# --8<-- [start:tails]
grid = np.linspace(-5, 5, 801)
curve = stats.t.pdf(grid, df=n - 2)

fig, ax = plt.subplots()
ax.hist(sample_t, bins=50, range=(-5, 5), density=True, color="C0", alpha=0.35, label="Simulated")
ax.plot(grid, curve, color="C1", label="t distribution")
ax.fill_between(
    grid, curve, where=np.abs(grid) >= abs(t_budget),
    facecolor="none", edgecolor="C1", hatch="////", label="As extreme as ours",
)
ax.set(xlabel="t (standard errors from the claimed slope)", ylabel="Density", ylim=(0, 0.45))
ax.legend(loc="upper right")
# --8<-- [end:tails]

# --8<-- [start:interval]
t_star = stats.t.ppf(0.975, df=n - 2)
interval = slope_hat + np.array([-1, 1]) * t_star * se_slope
covered = np.abs(slopes - true_slope) <= t_star * sample_se

print("by hand:    ", interval.round(4))
print("statsmodels:", fit.conf_int().loc["time_spent"].to_numpy().round(4))
print(f"coverage:    {covered.mean():.1%}")
# --8<-- [end:interval]
