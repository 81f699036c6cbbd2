"""The cells that lecture-3/verbs.md shares with its slides, in the order they run."""

import pandas as pd

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# fmt: off

# --8<-- [start:load]
cars = datasets.load("mtcars")
cars.head(3)
# --8<-- [end:load]

# --8<-- [start:filter]
eligible = cars[cars["hp"] >= 100]
print(f"{len(eligible)} of {len(cars)} cars may enter")
print("Same with query:", eligible.equals(cars.query("hp >= 100")))
# --8<-- [end:filter]

# --8<-- [start:chain]
budget = (
    cars
    .query("hp >= 100")
    .loc[:, ["model", "cyl", "mpg"]]
    .assign(gallons=1000 / pd.col("mpg"))
    .groupby("cyl")
    .agg(gallons=("gallons", "mean"), cars=("gallons", "size"))
    .sort_values("gallons", ascending=False)
)
budget.round(1)
# --8<-- [end:chain]

# --8<-- [start:order]
derive_first = (1000 / eligible["mpg"]).mean()
average_first = 1000 / eligible["mpg"].mean()
print(f"Derive, then average: {derive_first:.1f} gallons")
print(f"Average, then derive: {average_first:.1f} gallons")
# --8<-- [end:order]
