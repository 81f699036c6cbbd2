"""The cells that lecture-2/goodness-of-fit.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np
import statsmodels.formula.api as smf
from scipy import stats

from coretoolkit import datasets
from coretoolkit.simple import predict, r_squared, sse, ssr, sst

# A learner reads these cells, so they are written and wrapped for the page.
# mypy: disable-error-code="no-untyped-call, no-untyped-def"
# fmt: off

# --8<-- [start:sums]
visits = datasets.load("spending")
x = visits["time_spent"].to_numpy()
y = visits["spend"].to_numpy()
n = len(x)
fit = smf.ols("spend ~ time_spent", data=visits).fit()

print("        by hand  statsmodels")
print(f"SST {sst(x, y):11,.3f} {fit.centered_tss:12,.3f}")
print(f"SSR {ssr(x, y):11,.3f} {fit.ess:12,.3f}")
print(f"SSE {sse(x, y):11,.3f} {fit.ssr:12,.3f}")
# --8<-- [end:sums]

# --8<-- [start:junk]
def adjust(r2, n, p=2):
    return 1 - (1 - r2) * (n - 1) / (n - p)


rng = np.random.default_rng(2)
junk = rng.normal(size=(10_000, n))  # one useless predictor a row
junk_r2 = stats.pearsonr(junk, y, axis=1).statistic ** 2

print(f"adjusted, by hand:     {adjust(r_squared(x, y), n):.5f}")
print(f"adjusted, statsmodels: {fit.rsquared_adj:.5f}")
print(f"junk, mean R squared:  {junk_r2.mean():.3f}")
print(f"junk, mean adjusted:   {adjust(junk_r2, n).mean():.3f}")
# --8<-- [end:junk]

# --8<-- [start:curve_and_noise]
curve_x, noisy_x = np.linspace(0, 10, 21), np.linspace(0, 10, 150)
curve_y = curve_x**2
noisy_y = 30 + 4 * noisy_x + rng.normal(0, 18, size=noisy_x.size)
curve_r2, noisy_r2 = r_squared(curve_x, curve_y), r_squared(noisy_x, noisy_y)

fig, axes = plt.subplots(1, 2, sharey=True)
panels = [("Curve", curve_x, curve_y), ("Noisy line", noisy_x, noisy_y)]
for ax, (name, made_x, made_y) in zip(axes, panels, strict=True):
    ax.scatter(made_x, made_y, color="C0", s=12)
    ax.plot(made_x, predict(made_x, made_y, made_x), color="C1")
    ax.set_title(f"{name}: R² = {r_squared(made_x, made_y):.2f}")
    ax.set_xlabel("x (arbitrary units)")
axes[0].set_ylabel("y (arbitrary units)")
# --8<-- [end:curve_and_noise]
