"""The cells that lecture-4/categories.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# fmt: off

# --8<-- [start:dummies]
diamonds = datasets.load("diamonds")
one_of_each = diamonds["cut"].drop_duplicates().sort_values()
dummies = pd.get_dummies(one_of_each, drop_first=True, dtype=int)
dummies.set_axis(one_of_each)
# --8<-- [end:dummies]

# --8<-- [start:raw]
raw = smf.ols("price ~ cut", diamonds).fit()
means = diamonds.groupby("cut")["price"].mean()

pd.DataFrame({
    "coefficient": raw.params,
    "group's mean": means.to_numpy(),
    "gap from Fair": means.to_numpy() - means["Fair"],
}).round().astype(int)
# --8<-- [end:raw]

# --8<-- [start:adjusted]
adjusted = smf.ols("price ~ cut + carat", diamonds).fit()
gaps = pd.DataFrame({"as they come": raw.params})
gaps["at equal weight"] = adjusted.params
gaps = gaps.drop("Intercept").set_axis(means.index[1:])
gaps.round().astype(int)
# --8<-- [end:adjusted]

# --8<-- [start:gaps]
fig, ax = plt.subplots()
places = np.arange(len(gaps))
ax.bar(places - 0.2, gaps["as they come"], 0.38, label="As they come",
       facecolor="none", edgecolor="C0", hatch="///")
ax.bar(places + 0.2, gaps["at equal weight"], 0.38, label="At equal weight", color="C1")
ax.axhline(0, color="gray", linewidth=1)
ax.set_xticks(places, gaps.index)
ax.set(xlabel="Cut", ylabel="Price above Fair ($)", ylim=(-1100, 2300))
ax.legend(loc="upper left", ncols=2)
# --8<-- [end:gaps]

# --8<-- [start:mediator]
rng = np.random.default_rng(42)
n = 20_000
video = rng.integers(0, 2, n)
minutes = 20 + 4 * video + rng.normal(0, 4, n)
spend = 10 + 3 * minutes + rng.normal(0, 5, n)
shop = pd.DataFrame({"video": video, "minutes": minutes, "spend": spend})

for formula in ["spend ~ video", "spend ~ video + minutes"]:
    effect = smf.ols(formula, shop).fit().params["video"]
    print(f"{formula:24} video: {effect:5.2f}")
# --8<-- [end:mediator]
