"""The cells that lecture-4/logs-and-curves.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# fmt: off

# --8<-- [start:line]
diamonds = datasets.load("diamonds")
line = smf.ols("price ~ carat", diamonds).fit()
zero_at = -line.params["Intercept"] / line.params["carat"]
print(f"The line is negative below {zero_at:.3f} carats")
print(f"Stones affected: {(line.fittedvalues < 0).sum():,}")
# --8<-- [end:line]

# --8<-- [start:fit]
loglog = smf.ols("np.log(price) ~ np.log(carat)", diamonds).fit()
intercept, power = loglog.params
print(f"log(price) = {intercept:.3f} + {power:.3f} log(carat)")
# --8<-- [end:fit]

# --8<-- [start:log_axes]
grid = pd.DataFrame({"carat": np.geomspace(0.2, 5, 400)})
fig, ax = plt.subplots()
ax.scatter(diamonds["carat"], diamonds["price"], s=3, alpha=0.08, linewidths=0)
ax.plot(grid["carat"], np.exp(loglog.predict(grid)), color="C1", label="Log-log fit")
straight = line.predict(grid)
ax.plot(grid["carat"], straight.where(straight > 0), "--", color="C2", label="Straight-line fit")
ax.set(xscale="log", yscale="log", ylim=(200, 50000))
ax.set(xlabel="Weight (carats, log scale)", ylabel="Price ($, log scale)")
ax.set_xticks([0.2, 0.5, 1, 2, 5], ["0.2", "0.5", "1", "2", "5"])
ax.set_yticks([300, 1000, 3000, 10000, 30000], ["300", "1,000", "3,000", "10,000", "30,000"])
ax.minorticks_off()
ax.legend(loc="lower right")
# --8<-- [end:log_axes]

# --8<-- [start:residuals]
fig, (left, right) = plt.subplots(1, 2)
for ax, fit in [(left, line), (right, loglog)]:
    ax.scatter(fit.fittedvalues, fit.resid, s=3, alpha=0.1, linewidths=0)
    ax.axhline(0, color="gray")
left.set(title="Line", xlabel="Fitted ($)", ylabel="Residual ($)")
right.set(title="Log-log", xlabel="Fitted (log $)")
right.set_ylabel("Residual (log $)")
# --8<-- [end:residuals]
