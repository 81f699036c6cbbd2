"""The cells that lecture-3/exploring-diamonds.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# fmt: off

# --8<-- [start:load]
diamonds = datasets.load("diamonds")
print(f"{len(diamonds):,} rows and {diamonds.shape[1]} columns")
diamonds.head()
# --8<-- [end:load]

# --8<-- [start:impossible]
has_zero = (diamonds[["x", "y", "z"]] == 0).any(axis="columns")
too_big = (diamonds[["y", "z"]] > 30).any(axis="columns")
print(f"{has_zero.sum()} rows with a zero, {too_big.sum()} over 30 mm")
diamonds.loc[too_big, ["carat", "depth", "price", "x", "y", "z"]]
# --8<-- [end:impossible]

# --8<-- [start:histogram]
fig, ax = plt.subplots()
ax.hist(diamonds["price"], bins=range(0, 20_000, 50), histtype="stepfilled")
ax.set(xlabel="Price (US dollars)", ylabel="Number of stones")
# --8<-- [end:histogram]

# --8<-- [start:by_cut]
by_cut = (
    diamonds
    .groupby("cut")
    .agg(
        mean_price=("price", "mean"),
        median_price=("price", "median"),
        stones=("price", "size"),
    )
    .sort_values("mean_price", ascending=False)
)
by_cut.round(1)
# --8<-- [end:by_cut]
