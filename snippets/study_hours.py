"""The cells that lecture-1/loss.md shares with its slides, in the order they run."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

# A learner reads these cells, so they are written and wrapped for the page.
# ruff: noqa: B018
# mypy: disable-error-code="arg-type, attr-defined, call-arg, call-overload"
# mypy: disable-error-code="misc, no-untyped-call, no-untyped-def"
# fmt: off

# --8<-- [start:points]
hours = np.array([1, 3, 4, 6, 7, 9])
scores = np.array([52, 51, 65, 65, 75, 82])

fig, ax = plt.subplots()
ax.scatter(hours, scores)
ax.set(xlabel="Study (hours)", ylabel="Exam score (marks)")
ax.set(xlim=(0, 10), ylim=(30, 100))
# --8<-- [end:points]

# --8<-- [start:residuals]
predicted = 40 + 6 * hours
residuals = scores - predicted

pd.DataFrame(
    {
        "hours": hours,
        "score": scores,
        "predicted": predicted,
        "residual": residuals,
        "squared": residuals**2,
    }
)
# --8<-- [end:residuals]

# --8<-- [start:guess]
ax.plot(hours, predicted, color="C1", label="Your guess")
ax.vlines(hours, predicted, scores, color="gray", linestyle=":")
ax.legend()
fig
# --8<-- [end:guess]

# --8<-- [start:loss]
def loss(intercept, slope):
    residuals = scores - (intercept + slope * hours)
    return np.sum(residuals**2)


print(f"Flat line: {loss(scores.mean(), 0):.0f}")
print(f"Your line: {loss(40, 6):.0f}")
print(f"Her line:  {loss(50, 3):.0f}")
# --8<-- [end:loss]

# --8<-- [start:grid]
intercepts = np.linspace(30, 60, 61)
slopes = np.linspace(1, 7, 61)

grid = pd.DataFrame(
    [(b0, b1, loss(b0, b1)) for b0 in intercepts for b1 in slopes],
    columns=["intercept", "slope", "loss"],
)
best = grid.loc[grid["loss"].idxmin()]
grid.sort_values("loss", ignore_index=True).head(3).round(2)
# --8<-- [end:grid]

# --8<-- [start:bowl]
heights = grid.pivot(index="slope", columns="intercept", values="loss").to_numpy()
floor = np.meshgrid(intercepts, slopes)

fig, ax = plt.subplots(figsize=(6, 4.8), subplot_kw={"projection": "3d", "computed_zorder": False})
ax.plot_wireframe(*floor, heights, rstride=4, cstride=4, color="C0", linewidth=0.7)
ax.scatter(*best, marker="*", s=160, color="C1", depthshade=False)
ax.set(xlabel="Intercept (marks)", ylabel="Slope (marks per hour)", zlabel="Loss (marks²)")
ax.set(xticks=[30, 40, 50, 60], yticks=[1, 3, 5, 7], zticks=[0, 3000, 6000])
ax.zaxis.labelpad = 10
ax.view_init(elev=22, azim=-55)
ax.set_box_aspect((4, 4, 2.6), zoom=0.92)
# --8<-- [end:bowl]

# --8<-- [start:contours]
fig, ax = plt.subplots()
rings = ax.contour(*floor, heights, levels=[100, 200, 400, 1000, 2500], colors="C0", linewidths=1)
ax.clabel(rings, fmt="%d")
for name, point, marker, size in [
    ("Your line", (40, 6), "s", 50),
    ("Her line", (50, 3), "^", 60),
    ("Best line", (best["intercept"], best["slope"]), "*", 160),
]:
    ax.scatter(*point, marker=marker, s=size, color="C1", label=name, zorder=3)
ax.set(xlabel="Intercept (marks)", ylabel="Slope (marks per hour)")
fig.legend(loc="outside upper center", ncols=3)
# --8<-- [end:contours]
