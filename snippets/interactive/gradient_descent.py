"""Gradient descent on the ten visits' loss, with raw and with standardised time."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from coretoolkit import simple
from snippets.interactive import visits

STATIC_STEPS = 25
# Each window has the same scale on both axes, so that steps cross the contours at right angles.
RAW: dict[str, Any] = {
    "name": "Raw",
    "slopeUnit": "$ per minute",
    "interceptRange": (-2, 14),
    "slopeRange": (-3, 9),
    "stepSizes": [1e-6, 5e-6, 1e-5, 2e-5, 3e-5, 5e-5, 7e-5, 9e-5, 1e-4, 1.1e-4, 2e-4],
    "stepSize": 7e-5,
}
STANDARDISED: dict[str, Any] = {
    "name": "Standardised",
    "slopeUnit": "$ per SD of time",
    "interceptRange": (-30, 210),
    "slopeRange": (-48, 132),
    "stepSizes": [0.001, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.09, 0.1, 0.11, 0.2],
    "stepSize": 0.02,
}


def gradient_descent_figure() -> dict[str, Any]:
    """Draw the static figure, and return the data for gradient-descent.js."""
    x, y = visits.ten_visits()
    scalings = [RAW | _surface(x, y), STANDARDISED | _surface((x - x.mean()) / x.std(), y)]

    figure, axes = plt.subplots(1, 2, figsize=(6, 3), gridspec_kw={"wspace": 0.12})
    for ax, scaling in zip(axes, scalings, strict=True):
        visits.draw_contours(ax, scaling["contours"])
        path = _descend(scaling["x"], y, scaling["stepSize"])
        ax.plot(*path.T, ".-", color="C1", linewidth=1, label="Steps")
        ax.plot(*scaling["best"], "X", color="C2", label="Minimum")
        ax.set(xlim=scaling["interceptRange"], ylim=scaling["slopeRange"], aspect="equal")
        ax.set(title=f"{scaling['name']} time", xlabel="Intercept ($)")
        ax.set(ylabel=f"Slope ({scaling['slopeUnit']})")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)

    return {"y": y, "minimum": simple.sse(x, y), "scalings": scalings}


def _surface(x: np.ndarray, y: np.ndarray) -> dict[str, Any]:
    design = np.column_stack([np.ones_like(x), x])
    return {
        "x": x,
        "best": visits.best_line(x, y),
        "contours": visits.loss_contours(x, y),
        # Descent converges below 2 over the largest eigenvalue of the Hessian, which is 2XᵀX.
        "limit": 1 / np.linalg.eigvalsh(design.T @ design)[-1],
    }


def _descend(x: np.ndarray, y: np.ndarray, step_size: float) -> np.ndarray:
    design = np.column_stack([np.ones_like(x), x])
    path = [np.zeros(2)]
    for _ in range(STATIC_STEPS):
        path.append(path[-1] + 2 * step_size * design.T @ (y - design @ path[-1]))
    return np.array(path)
