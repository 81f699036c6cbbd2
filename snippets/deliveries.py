"""The cells that lecture-1/workflow.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import pandas as pd
import statsmodels.formula.api as smf

# A learner reads these cells, so they are written and wrapped for the page.
# ruff: noqa: B018
# fmt: off

# --8<-- [start:log]
log = pd.DataFrame(
    {
        "order": [41, 42, 43, 44, 45, 46, 47, 48, 48, 49, 50, 51],
        "km": [1.2, 3.5, 2.1, 5, 4.2, 0.8, 5.6, 2.8, 2.8, 3.9, 1.7, 4.6],
        "minutes": [14, 25, 16, 31, 24, 13, 0, 22, 22, 24, 18, 32],
    }
)
log
# --8<-- [end:log]

# --8<-- [start:clean]
deliveries = log.drop_duplicates().query("minutes > 0")

print(f"Kept {len(deliveries)} of {len(log)} rows")
# --8<-- [end:clean]

# --8<-- [start:explore]
fig, ax = plt.subplots()
ax.scatter(deliveries["km"], deliveries["minutes"])
ax.axhline(20, color="gray", linestyle="--", label="Website's figure")
ax.set(xlabel="Distance (km)", ylabel="Delivery time (minutes)")
ax.set_ylim(0, 35)
ax.legend()
# --8<-- [end:explore]

# --8<-- [start:fit]
fit = smf.ols("minutes ~ km", data=deliveries).fit()

print(f"Fixed time: {fit.params['Intercept']:.1f} minutes")
print(f"Each kilometre: {fit.params['km']:.1f} minutes")
# --8<-- [end:fit]

# --8<-- [start:raw_fit]
raw_fit = smf.ols("minutes ~ km", data=log).fit()

print(f"Each kilometre: {raw_fit.params['km']:.1f} minutes")
# --8<-- [end:raw_fit]

# --8<-- [start:new_orders]
new = pd.DataFrame(
    {
        "km": [1.1, 4.7, 2.2, 4.0, 1.6, 3.3],
        "minutes": [15, 28, 21, 29, 14, 22],
    }
)
new["line"] = fit.predict(new)
new["one_figure"] = deliveries["minutes"].mean()
new.round(1)
# --8<-- [end:new_orders]

# --8<-- [start:misses]
line_miss = (new["minutes"] - new["line"]).abs().mean()
one_figure_miss = (new["minutes"] - new["one_figure"]).abs().mean()

print(f"The line misses by {line_miss:.1f} minutes on average")
print(f"One figure misses by {one_figure_miss:.1f} minutes on average")
# --8<-- [end:misses]
