"""The cells that lecture-2/derivation.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np

from coretoolkit import datasets

# A learner reads these cells, so they are written and wrapped for the page.
# mypy: disable-error-code="no-untyped-call, no-untyped-def"
# fmt: off

# --8<-- [start:gradient]
visits = datasets.load("spending")
x = visits["time_spent"].to_numpy()
y = visits["spend"].to_numpy()


def loss(b0, b1):
    return np.sum((y - b0 - b1 * x) ** 2)


def gradient(b0, b1):
    misses = y - b0 - b1 * x
    return np.array([-2 * np.sum(misses), -2 * np.sum(x * misses)])


rival = (9.18, 3.11)
by_intercept, by_slope = gradient(*rival)
print(f"dL/db0 = {by_intercept:.1f}, dL/db1 = {by_slope:,.1f}")
# --8<-- [end:gradient]

# --8<-- [start:tangents]
fig, axes = plt.subplots(1, 2, sharey=True)
dials = [("Intercept ($)", 7), ("Slope ($ per minute)", 0.23)]
for k, (ax, (label, reach)) in enumerate(zip(axes, dials, strict=True)):
    steps = np.linspace(-1.35 * reach, 0.5 * reach, 100)
    lines = np.array(rival) + np.outer(steps, np.eye(2)[k])
    ax.plot(lines[:, k], [loss(*line) for line in lines], color="C0")
    near = np.array([-0.35, 0.45]) * reach
    tangent = loss(*rival) + gradient(*rival)[k] * near
    ax.plot(rival[k] + near, tangent, "--", color="C1")
    ax.plot(rival[k], loss(*rival), "o", color="C1")
    ax.set_xlabel(label)
axes[0].set(ylabel="Loss (squared dollars)", ylim=(0, None))
# --8<-- [end:tangents]
