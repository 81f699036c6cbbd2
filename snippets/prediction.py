"""The cells that lecture-5/prediction.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from numpy.polynomial import Polynomial
from scipy import stats

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# mypy: disable-error-code="no-untyped-call, no-untyped-def"
# fmt: off

# --8<-- [start:fit]
visits = datasets.load("spending")
fit = smf.ols("spend ~ time_spent", data=visits).fit()
new_visit = pd.DataFrame({"time_spent": [22]})
fitted = fit.predict(new_visit).item()
print(f"fitted spend at 22 minutes: ${fitted:.2f}")
# --8<-- [end:fit]

# --8<-- [start:margins]
time = visits["time_spent"]
n = len(visits)
sigma = np.sqrt(fit.scale)
sxx = ((time - time.mean()) ** 2).sum()
line_part = 1 / n + (22 - time.mean()) ** 2 / sxx
multiplier = stats.t.ppf(0.975, df=n - 2)

mean_margin = multiplier * sigma * np.sqrt(line_part)
visit_margin = multiplier * sigma * np.sqrt(1 + line_part)
print(f"mean:  {fitted - mean_margin:.2f} to {fitted + mean_margin:.2f}")
print(f"visit: {fitted - visit_margin:.2f} to {fitted + visit_margin:.2f}")
# --8<-- [end:margins]

# --8<-- [start:bands]
times = np.linspace(time.min(), time.max(), 100)
bands = fit.get_prediction(pd.DataFrame({"time_spent": times})).summary_frame()
bands = bands.sub(bands["mean"], axis="index")
fig, ax = plt.subplots()
ax.axhline(0, color="C1")
ax.fill_between(
    times, bands["mean_ci_lower"], bands["mean_ci_upper"],
    color="C1", alpha=0.2, label="95% confidence",
)
ax.plot(times, bands["obs_ci_upper"], color="C1", linestyle="--", label="95% prediction")
ax.plot(times, bands["obs_ci_lower"], color="C1", linestyle="--")
ax.scatter(time, fit.resid)
ax.set(xlabel="Time on the site (minutes)", ylabel="Spend minus fitted spend ($)")
ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
# --8<-- [end:bands]

# --8<-- [start:extrapolate]
diamonds = datasets.load("diamonds")
small = diamonds.query("carat <= 0.5")
small_fit = smf.ols("price ~ carat", data=small).fit()
offered = pd.DataFrame({"carat": [2]})
guess = small_fit.get_prediction(offered).summary_frame().iloc[0]
low, high = guess["obs_ci_lower"], guess["obs_ci_upper"]

actual = diamonds.query("carat == 2")["price"]
print(f"prediction interval ${low:,.0f} to ${high:,.0f}")
print(f"actual mean price   ${actual.mean():,.0f}")
print(f"inside the interval {actual.between(low, high).sum()}")
# --8<-- [end:extrapolate]

# --8<-- [start:overfit]
def rmse(actual, predicted):
    return np.sqrt(np.mean((actual - predicted) ** 2))


rng = np.random.default_rng(2)
x_train, x_new = np.linspace(0, 6, 15), rng.uniform(0, 6, size=1000)
y_train = np.sin(x_train) + rng.normal(0, 0.3, size=15)
y_new = np.sin(x_new) + rng.normal(0, 0.3, size=1000)

errors = pd.DataFrame(columns=["training", "held_out"], dtype=float)
for degree in [1, 3, 11, 14]:
    curve = Polynomial.fit(x_train, y_train, degree)
    errors.loc[degree] = [
        rmse(y_train, curve(x_train)),
        rmse(y_new, curve(x_new)),
    ]
errors.rename_axis("degree").round(2)
# --8<-- [end:overfit]

# --8<-- [start:cross_validate]
def cross_validate(formula, data, folds):
    """Predict each fold from a model fitted to the other folds."""
    predictions = [
        smf.ols(formula, data.drop(held.index)).fit().predict(held)
        for _, held in data.groupby(folds)
    ]
    return pd.concat(predictions).loc[data.index]


cars = datasets.load("mtcars").set_index("model")
folds = rng.permutation(len(cars)) % 8
formulas = {
    "mean only": "mpg ~ 1",
    "weight": "mpg ~ wt",
    "weight and power": "mpg ~ wt + hp",
    "everything": "mpg ~ " + " + ".join(cars.columns.drop("mpg")),
}
scores = pd.DataFrame(columns=["training", "cross_validated"], dtype=float)
for name, formula in formulas.items():
    scores.loc[name] = [
        rmse(cars["mpg"], smf.ols(formula, cars).fit().fittedvalues),
        rmse(cars["mpg"], cross_validate(formula, cars, folds)),
    ]
scores.round(2)
# --8<-- [end:cross_validate]

# --8<-- [start:leak]
noise = rng.normal(size=(200, 5000))
target = rng.normal(size=200)
train, test = np.arange(100), np.arange(100, 200)


def held_out_rmse(seen):
    """Choose columns on the rows in `seen`, then train and test."""
    r = stats.pearsonr(noise[seen].T, target[seen], axis=1).statistic
    chosen = noise[:, np.argsort(np.abs(r))[-20:]]
    coefficients = np.linalg.lstsq(chosen[train], target[train])[0]
    return rmse(target[test], chosen[test] @ coefficients)


leaky, honest = held_out_rmse(np.arange(200)), held_out_rmse(train)
baseline = rmse(target[test], target[train].mean())
print(f"predicting the mean             {baseline:.2f}")
print(f"columns chosen on all rows      {leaky:.2f}")
print(f"columns chosen on training rows {honest:.2f}")
# --8<-- [end:leak]
