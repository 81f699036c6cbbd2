"""The cells that lecture-4/diagnostics.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# ruff: noqa: B905
# fmt: off

# --8<-- [start:quartet]
anscombe = datasets.load("anscombe")
quartet = {}
summaries = pd.DataFrame(
    columns=["intercept", "slope", "se of slope", "R²"], dtype=float
)
for k in [1, 2, 3, 4]:
    fit = smf.ols(f"y{k} ~ x{k}", anscombe).fit()
    intercept, slope = fit.params
    se = fit.bse[f"x{k}"]
    quartet[k] = fit
    summaries.loc[f"Set {k}"] = [intercept, slope, se, fit.rsquared]
summaries.round(2)
# --8<-- [end:quartet]

# --8<-- [start:quartet_plots]
fig, axes = plt.subplots(2, 2, figsize=(6, 5), sharex=True, sharey=True)
for ax, (k, fit) in zip(axes.flat, quartet.items()):
    ax.scatter(anscombe[f"x{k}"], anscombe[f"y{k}"])
    ax.plot(anscombe[f"x{k}"], fit.fittedvalues, color="C1")
    ax.set(title=f"Set {k}", xlabel="x", ylabel="y")
    ax.label_outer()
# --8<-- [end:quartet_plots]

# --8<-- [start:leverage]
cars = datasets.load("mtcars").set_index("model")
car_line = smf.ols("mpg ~ wt", cars).fit()
influence = car_line.get_influence()

deviations = cars["wt"] - cars["wt"].mean()
leverage = 1 / len(cars) + deviations**2 / np.sum(deviations**2)
pd.DataFrame({
    "wt": cars["wt"],
    "by hand": leverage,
    "statsmodels": influence.hat_matrix_diag,
}).nlargest(4, "by hand").round(3)
# --8<-- [end:leverage]

# --8<-- [start:cook]
residuals = car_line.resid
cook = residuals**2 / (2 * car_line.scale) * leverage / (1 - leverage) ** 2
pd.DataFrame({
    "residual": residuals,
    "leverage": leverage,
    "by hand": cook,
    "statsmodels": influence.cooks_distance[0],
}).nlargest(4, "by hand").round(2)
# --8<-- [end:cook]

# --8<-- [start:without]
suspect = cook.idxmax()
without = smf.ols("mpg ~ wt", cars.drop(suspect)).fit()
ends = pd.DataFrame({"wt": [1.5, 5.5]})

fig, ax = plt.subplots()
ax.scatter(cars["wt"], cars["mpg"])
ax.plot(ends["wt"], car_line.predict(ends), "C1", label="All cars")
ax.plot(ends["wt"], without.predict(ends), "C2--", label="All but one")
ax.annotate(suspect, cars.loc[suspect, ["wt", "mpg"]], ha="right",
            xytext=(5, 8), textcoords="offset points")
ax.set(xlabel="Weight (1,000 lb)", ylabel="Fuel economy (mpg)")
ax.legend()
# --8<-- [end:without]

# --8<-- [start:spread]
diamonds = datasets.load("diamonds")
line = smf.ols("price ~ carat", diamonds).fit()
bands = pd.cut(diamonds["carat"], [0, 0.3, 0.5, 1, 1.5, 3])
spread = line.resid.groupby(bands).agg(stones="size", sd="std")
spread.round().astype(int)
# --8<-- [end:spread]

# --8<-- [start:robust]
dx = diamonds["carat"] - diamonds["carat"].mean()
sxx = np.sum(dx**2)
misses = line.resid / (1 - 1 / len(dx) - dx**2 / sxx)
by_hand = np.sqrt(np.sum(dx**2 * misses**2)) / sxx
robust = smf.ols("price ~ carat", diamonds).fit(cov_type="HC3")

print(f"Usual se:         {line.bse['carat']:.2f}")
print(f"HC3, by hand:     {by_hand:.2f}")
print(f"HC3, statsmodels: {robust.bse['carat']:.2f}")
# --8<-- [end:robust]

# --8<-- [start:coverage]
rng = np.random.default_rng(45)
rows = rng.integers(len(diamonds), size=(2000, 500))  # a sample per row
x = diamonds["carat"].to_numpy()[rows]
y = diamonds["price"].to_numpy()[rows]
x = x - x.mean(axis=1, keepdims=True)
y = y - y.mean(axis=1, keepdims=True)

sample_sxx = np.sum(x**2, axis=1)
slopes = np.sum(x * y, axis=1) / sample_sxx
e = y - slopes[:, None] * x
h = 1 / 500 + x**2 / sample_sxx[:, None]
std_errors = pd.DataFrame({
    "Usual": np.sqrt(np.sum(e**2, axis=1) / (500 - 2) / sample_sxx),
    "HC3": np.sqrt(np.sum((x * e / (1 - h)) ** 2, axis=1)) / sample_sxx,
})
off_by = np.abs(slopes - line.params["carat"])
coverage = (1.96 * std_errors).ge(off_by, axis=0).mean()
coverage.round(3).to_frame("share of intervals that cover")
# --8<-- [end:coverage]
