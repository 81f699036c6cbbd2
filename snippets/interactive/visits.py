"""The ten visits and their loss surface, which several figures share."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from coretoolkit import datasets, simple

TIME_LABEL = "Time on site (minutes)"
SPEND_LABEL = "Spend ($)"
LOSS_LEVELS = 100 * 4 ** np.arange(7)


def ten_visits() -> tuple[np.ndarray, np.ndarray]:
    """Minutes on the site, and dollars spent."""
    visits = datasets.load("spending")
    return visits["time_spent"].to_numpy(float), visits["spend"].to_numpy(float)


def best_line(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The least-squares intercept and slope."""
    return np.array([simple.intercept(x, y), simple.slope(x, y)])


def loss_contours(x: np.ndarray, y: np.ndarray) -> list[dict[str, Any]]:
    """For each of `LOSS_LEVELS`, the ellipse of (intercept, slope) pairs with that SSE."""
    # L(b) = SSE + ‖R(b − best)‖², where X = QR, so each contour is a circle mapped through R⁻¹.
    r = np.linalg.qr(np.column_stack([np.ones_like(x), x]), mode="r")
    angle = np.linspace(0, 2 * np.pi, 97)
    ellipse = np.linalg.solve(r, np.array([np.cos(angle), np.sin(angle)])).T
    radii = np.sqrt(LOSS_LEVELS - simple.sse(x, y))
    return [
        {"level": level, "points": (best_line(x, y) + radius * ellipse).round(3)}
        for level, radius in zip(LOSS_LEVELS, radii, strict=True)
    ]


def draw_contours(ax: Axes, contours: list[dict[str, Any]]) -> None:
    """Draw what `loss_contours` returns."""
    for contour in contours:
        ax.plot(*contour["points"].T, color="gray", linewidth=0.8)
    ax.grid(False)
