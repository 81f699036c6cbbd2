"""The cells that lecture-3/tables.md shares with its slides, in the order they run."""

from pathlib import Path

import pandas as pd

# A learner reads these cells, so they are written and wrapped for the page.
# ruff: noqa: B018
# mypy: disable-error-code="call-overload"
# fmt: off

# --8<-- [start:raw]
folder = Path("docs/lecture-3/data")
print((folder / "parcel.csv").read_text(encoding="utf-8"))
# --8<-- [end:raw]

# --8<-- [start:conventions]
conventions = {"sep": ";", "decimal": ",", "thousands": ".", "skiprows": 1}
second_try = pd.read_csv(
    folder / "parcel.csv", **conventions, na_values=["-"]
)
second_try.dtypes
# --8<-- [end:conventions]

# --8<-- [start:ranges]
measurements = ["carat", "depth", "price"]
second_try[measurements].agg(["count", "min", "mean", "max"]).round(2)
# --8<-- [end:ranges]

# --8<-- [start:workbook]
workbook = folder / "catalogue.xlsx"
list(pd.read_excel(workbook, sheet_name=None))
# --8<-- [end:workbook]

# --8<-- [start:sheet]
sheet = pd.read_excel(
    workbook, sheet_name="Stones", skiprows=2, index_col="cut"
)
sheet
# --8<-- [end:sheet]

# --8<-- [start:wide]
wide = sheet.drop(index="Total", columns="Total")
assert wide.sum().sum() == sheet.loc["Total", "Total"], "rows were lost"
# --8<-- [end:wide]

# --8<-- [start:long]
long = wide.reset_index().melt(
    id_vars="cut", var_name="color", value_name="stones"
)
long.head(7)
# --8<-- [end:long]
