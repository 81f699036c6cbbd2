"""The cells that lecture-1/first-model.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import pandas as pd
import statsmodels.formula.api as smf

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# ruff: noqa: B018
# fmt: off

# --8<-- [start:points]
visits = datasets.load("spending")
x = visits["time_spent"]
y = visits["spend"]

fig, ax = plt.subplots()
ax.scatter(x, y, label="Visits")
ax.set(xlabel="Time on the site (minutes)", ylabel="Spend ($)")
# --8<-- [end:points]

# --8<-- [start:means]
x_bar, y_bar = x.mean(), y.mean()

print(f"Mean time:  {x_bar} minutes")
print(f"Mean spend: {y_bar} dollars")
# --8<-- [end:means]

# --8<-- [start:deviations]
dx, dy = x - x_bar, y - y_bar

table = pd.DataFrame(
    {"x": x, "y": y, "dx": dx, "dy": dy, "dx·dy": dx * dy, "dx²": dx**2}
)
table
# --8<-- [end:deviations]

# --8<-- [start:quarters]
quarters, axes = plt.subplots()
axes.scatter(x, y)
axes.axvline(x_bar, color="gray", linestyle="--")
axes.axhline(y_bar, color="gray", linestyle="--")
for across, up, sign in [(0.22, 0.9, "<"), (0.68, 0.9, ">"), (0.33, 0.08, ">"), (0.78, 0.08, "<")]:
    axes.text(across, up, f"dx·dy {sign} 0", ha="center", transform=axes.transAxes)
axes.set(xlabel="Time on the site (minutes)", ylabel="Spend ($)")
# --8<-- [end:quarters]

# --8<-- [start:estimates]
s_xy = (dx * dy).sum()
s_xx = (dx**2).sum()

slope = s_xy / s_xx
intercept = y_bar - slope * x_bar

print(f"Sxy = {s_xy}, Sxx = {s_xx}")
print(f"Slope:     {slope:.6f}")
print(f"Intercept: {intercept:.5f}")
# --8<-- [end:estimates]

# --8<-- [start:predict]
prediction = intercept + slope * 22

print(f"Predicted spend at 22 minutes: {prediction:.5f} dollars")
# --8<-- [end:predict]

# --8<-- [start:line]
fitted = intercept + slope * x

ax.plot(x, fitted, color="C1", label="Least-squares line")
ax.plot([22, 22, 0], [0, prediction, prediction], ":", color="gray")
ax.plot(22, prediction, "D", color="C2", label="Prediction")
ax.set(xlim=(0, None), ylim=(0, None))
ax.legend()
fig
# --8<-- [end:line]

# --8<-- [start:statsmodels]
fit = smf.ols("spend ~ time_spent", data=visits).fit()
new_visit = pd.DataFrame({"time_spent": [22]})

print(f"Slope:      {fit.params['time_spent']:.6f}")
print(f"Intercept:  {fit.params['Intercept']:.5f}")
print(f"Prediction: {fit.predict(new_visit).iloc[0]:.5f}")
# --8<-- [end:statsmodels]
