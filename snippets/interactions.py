"""The cells that lecture-4/interactions.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import pandas as pd
import statsmodels.formula.api as smf

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# fmt: off

# --8<-- [start:pair]
diamonds = datasets.load("diamonds")
pair = diamonds[diamonds["color"].isin(["D", "J"])].assign(
    is_j=lambda stones: (stones["color"] == "J").astype(int),
    product=lambda stones: stones["carat"] * stones["is_j"],
)
two = smf.ols("price ~ carat + is_j + product", pair).fit()
pd.DataFrame({"estimate": two.params, "se": two.bse}).round(1)
# --8<-- [end:pair]

# --8<-- [start:two_lines]
fig, ax = plt.subplots()
for is_j, name, colour, marker, style in [(0, "D", "C0", "o", "-"), (1, "J", "C1", "^", "--")]:
    shown = pair[(pair["is_j"] == is_j) & (pair["carat"] <= 2.5)].sample(250, random_state=1)
    ax.scatter(shown["carat"], shown["price"], s=18, alpha=0.45, color=colour, marker=marker,
               linewidths=0, label=f"{name} stones")
    ends = pd.DataFrame({"carat": [0.3, 2.5], "is_j": is_j, "product": [0.3 * is_j, 2.5 * is_j]})
    ax.plot(ends["carat"], two.predict(ends), style, color=colour, label=f"{name} line")
ax.set(xlabel="Weight (carats)", ylabel="Price ($)")
ax.legend(loc="upper left")
# --8<-- [end:two_lines]
