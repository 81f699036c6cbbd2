"""The cells that lecture-5/computation.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from coretoolkit import datasets
from coretoolkit.solver import solve_qr

# A learner reads these cells, so they are written and wrapped for the page.
# mypy: disable-error-code="no-untyped-call, no-untyped-def"
# fmt: off

# --8<-- [start:descend]
visits = datasets.load("spending")
x, y = visits["time_spent"].to_numpy(), visits["spend"].to_numpy()
n = len(y)
X = np.column_stack([np.ones(n), x])
fit = smf.ols("spend ~ time_spent", data=visits).fit()


def descend(X, y, step_size, steps):
    path = [np.zeros(X.shape[1])]
    for _ in range(steps):
        gradient = -2 * X.T @ (y - X @ path[-1])
        path.append(path[-1] - step_size * gradient)
    return np.array(path)


path = descend(X, y, step_size=0.00005, steps=50_000)
progress = pd.DataFrame(path, columns=["intercept", "slope"])
progress["loss"] = ((y - path @ X.T) ** 2).sum(axis=1)
progress.loc[[0, 1, 10, 100, 1000, 10_000, 50_000]].round(3)
# --8<-- [end:descend]

# --8<-- [start:step_size]
gentle, steep = np.linalg.eigvalsh(2 * X.T @ X)
print(f"curvatures {gentle:.2f} and {steep:,.0f}, limit {2 / steep:.6f}")
for step_size in [0.0001, 0.00011]:
    last_slope = descend(X, y, step_size, steps=200)[-1, 1]
    print(f"step size {step_size:.5f}: slope {last_slope:,.2f}")
# --8<-- [end:step_size]

# --8<-- [start:standardise]
Z = np.column_stack([np.ones(n), (x - x.mean()) / x.std()])
height, tilt = descend(Z, y, step_size=1 / (2 * n), steps=1)[-1]

slope = tilt / x.std()  # back to dollars per minute
intercept = height - slope * x.mean()
print(f"after one step: intercept {intercept:.3f}, slope {slope:.3f}")
# --8<-- [end:standardise]

# --8<-- [start:digits]
digits = pd.DataFrame(columns=["Inverse", "QR"], dtype=float)
for degree in range(1, 10):
    design = np.vander(np.arange(21.0), degree + 1, increasing=True)
    response = design.sum(axis=1)
    answers = np.array([
        np.linalg.inv(design.T @ design) @ (design.T @ response),
        solve_qr(*np.linalg.qr(design), response),
    ])
    digits.loc[degree] = -np.log10(np.abs(answers - 1).max(axis=1).clip(1e-16, 1))
fig, ax = plt.subplots()
ax.plot(digits["QR"], "o-", label="QR")
ax.plot(digits["Inverse"], "s--", label="Inverse")
ax.set(xlabel="Degree of the polynomial", ylabel="Correct digits in the worst coefficient")
ax.legend()
# --8<-- [end:digits]
