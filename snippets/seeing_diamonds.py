"""The cells that lecture-3/seeing-the-data.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# ruff: noqa: B018
# mypy: disable-error-code="arg-type, call-overload, no-untyped-call, no-untyped-def"
# fmt: off

# --8<-- [start:solid]
diamonds = datasets.load("diamonds")

fig, ax = plt.subplots()
ax.scatter(diamonds["carat"], diamonds["price"], linewidths=0)
ax.set(xlabel="Weight (carats)", ylabel="Price (US dollars)")
# --8<-- [end:solid]

# --8<-- [start:transparent]
fig, ax = plt.subplots()
ax.scatter(
    diamonds["carat"], diamonds["price"], s=6, alpha=0.1, linewidths=0
)
ax.set(xlabel="Weight (carats)", ylabel="Price (US dollars)")
# --8<-- [end:transparent]

# --8<-- [start:bands]
line = smf.ols("price ~ carat", diamonds).fit()
ends = pd.DataFrame({"carat": [0.2, 3.0]})

edges = np.arange(0, 2.75, 0.25)
diamonds["band"] = pd.cut(diamonds["carat"], edges, right=False)
band_means = diamonds.groupby("band")[["carat", "price"]].mean()
# --8<-- [end:bands]

# --8<-- [start:line]
ax.plot(ends["carat"], line.predict(ends), color="C1", label="Fitted line")
ax.plot(
    band_means["carat"], band_means["price"], "s",
    color="C3", label="Mean of each band",
)
ax.legend(loc="lower right")
fig
# --8<-- [end:line]

# --8<-- [start:price_boxes]
def boxes_by_cut(column, label):
    groups = {cut: rows[column] for cut, rows in diamonds.groupby("cut")}
    fig, ax = plt.subplots()
    ax.boxplot(
        list(groups.values()),
        tick_labels=list(groups),
        flierprops={"markersize": 2, "alpha": 0.2},
    )
    ax.set(xlabel="Cut, from worst to best", ylabel=label)
    return fig, ax

fig, ax = boxes_by_cut("price", "Price (US dollars)")
# --8<-- [end:price_boxes]

# --8<-- [start:weight_boxes]
fig, ax = boxes_by_cut("carat", "Weight (carats)")
# --8<-- [end:weight_boxes]

# --8<-- [start:like_for_like]
like_for_like = (
    diamonds
    .query("carat >= 0.25")
    .groupby(["cut", "band"])[["carat", "price"]]
    .mean()
)

fig, ax = plt.subplots()
for cut, style in [("Ideal", "o-"), ("Fair", "s--")]:
    means = like_for_like.loc[cut]
    ax.plot(means["carat"], means["price"], style, label=cut)
ax.set(xlabel="Mean weight (carats)", ylabel="Mean price (US dollars)")
ax.legend(title="Cut")
# --8<-- [end:like_for_like]
