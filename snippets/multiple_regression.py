"""The cells that lecture-4/multiple-regression.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# fmt: off

# --8<-- [start:design]
cars = datasets.load("mtcars")
X = np.column_stack([np.ones(len(cars)), cars["wt"], cars["hp"]])
y = cars["mpg"].to_numpy()
print(X[:3])
# --8<-- [end:design]

# --8<-- [start:solve]
by_hand = np.linalg.solve(X.T @ X, X.T @ y)
both = smf.ols("mpg ~ wt + hp", cars).fit()
pd.DataFrame(
    {"by hand": by_hand, "statsmodels": both.params, "se": both.bse}
).round(4)
# --8<-- [end:solve]

# --8<-- [start:partial]
leftover = pd.DataFrame({
    "wt": smf.ols("wt ~ hp", cars).fit().resid,
    "mpg": smf.ols("mpg ~ hp", cars).fit().resid,
}).sort_values("wt")
partial = smf.ols("mpg ~ wt", leftover).fit()
print(f"Slope through the residuals: {partial.params['wt']:.4f}")

fig, ax = plt.subplots()
ax.scatter(leftover["wt"], leftover["mpg"])
ax.plot(leftover["wt"], partial.fittedvalues, color="C1")
ax.set_xlabel("Weight beyond what power predicts (1,000 lb)")
ax.set_ylabel("mpg beyond what power predicts")
# --8<-- [end:partial]

# --8<-- [start:alone]
alone = smf.ols("mpg ~ wt", cars).fit()
hp_per_wt = smf.ols("hp ~ wt", cars).fit().params["wt"]
through_power = both.params["hp"] * hp_per_wt

print(f"Weight at equal power:     {both.params['wt']:.5f}")
print(f"Power that comes with it:  {through_power:.5f}")
print(f"Weight alone:              {alone.params['wt']:.5f}")
# --8<-- [end:alone]

# --8<-- [start:inflation]
rows = {}
for others in ["hp", "hp + disp + cyl"]:
    fit = smf.ols(f"mpg ~ wt + {others}", cars).fit()
    overlap = smf.ols(f"wt ~ {others}", cars).fit().rsquared
    rows[f"wt beside {others}"] = {
        "slope": fit.params["wt"],
        "se": fit.bse["wt"],
        "VIF": 1 / (1 - overlap),
    }
inflation = pd.DataFrame(rows).T
inflation.round(2)
# --8<-- [end:inflation]
