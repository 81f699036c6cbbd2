"""The cells that lecture-5/auditing.md shares with its slides, in the order they run."""

import statsmodels.formula.api as smf

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# fmt: off

# --8<-- [start:gearbox]
cars = datasets.load("mtcars")
gearbox_fit = smf.ols("mpg ~ am", data=cars).fit()
adjusted_fit = smf.ols("mpg ~ am + wt", data=cars).fit()

print(cars.groupby("am")["mpg"].mean().round(2).to_string(), end="\n\n")
print(adjusted_fit.summary(slim=True))
# --8<-- [end:gearbox]

# --8<-- [start:valuation]
stones = datasets.load("diamonds").sample(1500, random_state=1)
grades = ["carat", "color", "clarity"]
stones["comparable"] = stones.groupby(grades)["price"].transform("mean")

train, test = stones.iloc[:1000], stones.iloc[1000:]
value_fit = smf.ols("price ~ comparable + carat", data=train).fit()

train_miss = value_fit.resid.abs().mean()
test_miss = (test["price"] - value_fit.predict(test)).abs().mean()
print(f"mean absolute error, training ${train_miss:,.0f}")
print(f"mean absolute error, held out ${test_miss:,.0f}")
# --8<-- [end:valuation]
