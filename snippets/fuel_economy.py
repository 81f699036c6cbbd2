"""The cells that the fuel-economy case study and its slides share, in the order they run."""

# --8<-- [start:load]
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy import stats

from coretoolkit import datasets, ols

cars = datasets.load("mtcars").set_index("model")
cars[["mpg", "wt", "hp"]].head()
# --8<-- [end:load]

# --8<-- [start:describe]
cars[["mpg", "wt", "hp"]].describe().round(2)
# --8<-- [end:describe]

# --8<-- [start:by_hand]
dx = cars["wt"] - cars["wt"].mean()
dy = cars["mpg"] - cars["mpg"].mean()
slope = (dx * dy).sum() / (dx**2).sum()
intercept = cars["mpg"].mean() - slope * cars["wt"].mean()
print(f"intercept {intercept:.3f}, slope {slope:.3f}")
# --8<-- [end:by_hand]

# --8<-- [start:fit]
fit = smf.ols("mpg ~ wt", data=cars).fit()
fit.params.round(3)
# --8<-- [end:fit]

# --8<-- [start:scatter]
weights = np.linspace(cars["wt"].min(), cars["wt"].max(), 100)
line = fit.get_prediction(pd.DataFrame({"wt": weights}))
lower, upper = line.conf_int().T

fig, ax = plt.subplots()
ax.scatter(cars["wt"], cars["mpg"])
ax.plot(weights, line.predicted_mean, color="C1")
ax.fill_between(weights, lower, upper, color="C1", alpha=0.2)
ax.set(xlabel="Weight (1,000 lb)", ylabel="Fuel economy (mpg)")
# --8<-- [end:scatter]

# --8<-- [start:tidy]
model = ols("mpg ~ wt", cars)
model.tidy()
# --8<-- [end:tidy]

# --8<-- [start:glance]
model.glance()[["r_squared", "sigma", "statistic", "aic", "nobs"]].round(4)
# --8<-- [end:glance]

# --8<-- [start:plane]
plane = smf.ols("mpg ~ wt + hp", data=cars).fit()
plane.params.round(4)
# --8<-- [end:plane]

# --8<-- [start:residuals]
trend = np.polynomial.Polynomial.fit(fit.fittedvalues, fit.resid, deg=2)

fig, ax = plt.subplots()
ax.axhline(0, color="gray")
ax.scatter(fit.fittedvalues, fit.resid)
ax.plot(*trend.linspace(), color="C1", linestyle="--")
ax.set(xlabel="Fitted fuel economy (mpg)", ylabel="Residual (mpg)")
# --8<-- [end:residuals]

# --8<-- [start:qq]
standardised = fit.get_influence().resid_studentized_internal
expected, observed = stats.probplot(standardised, fit=False)

fig, ax = plt.subplots()
ax.axline((0, 0), slope=1, color="gray")
ax.scatter(expected, observed)
ax.set(xlabel="Normal quantile", ylabel="Standardised residual")
# --8<-- [end:qq]

# --8<-- [start:intervals]
intervals = fit.conf_int().set_axis(["lower", "upper"], axis="columns")
intervals.round(4)
# --8<-- [end:intervals]

# --8<-- [start:summary]
print(fit.summary())
# --8<-- [end:summary]
