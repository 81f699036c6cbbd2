"""The cells that lecture-3/models-as-tables.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import pandas as pd

from coretoolkit import datasets, ols

diamonds = datasets.load("diamonds")

# A learner reads these cells, so they are written and wrapped for the page.
# mypy: disable-error-code="no-untyped-call, no-untyped-def"
# fmt: off

# --8<-- [start:tidy]
fit = ols("price ~ carat", diamonds)
fit.tidy().round(1)
# --8<-- [end:tidy]

# --8<-- [start:slopes]
def tidy_line(stones):
    return ols("price ~ carat", stones).tidy()

def slopes_by(stones, grade):
    return (
        stones
        .groupby(grade)
        .apply(tidy_line)
        .query("term == 'carat'")
        .droplevel(1)  # keep the grade as the only row label
        .loc[:, ["estimate", "std_error", "conf_low", "conf_high"]]
    )

slopes = slopes_by(diamonds, "color")
slopes.round(1)
# --8<-- [end:slopes]

# --8<-- [start:chart]
fig, ax = plt.subplots()
ax.errorbar(
    slopes.index,
    slopes["estimate"],
    yerr=slopes["conf_high"] - slopes["estimate"],
    fmt="o",
    capsize=4,
)
ax.set(
    xlabel="Colour, from best to worst",
    ylabel="Slope (US dollars per extra carat)",
)
# --8<-- [end:chart]

# --8<-- [start:light]
light_slopes = slopes_by(diamonds.query("carat <= 1"), "color")
pd.DataFrame({
    "all stones": slopes["estimate"],
    "up to one carat": light_slopes["estimate"],
}).round(1)
# --8<-- [end:light]
