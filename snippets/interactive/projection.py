"""Three observations as one vector, projected onto the plane of 1 and x."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from coretoolkit import simple
from snippets.interactive import visits

X = np.array([1.0, 2.0, 4.0])
Y = np.array([2.0, 5.0, 4.0])


def projection_figure() -> dict[str, Any]:
    """Draw the static figure, and return the data for projection.js."""
    ones, fitted = np.ones(3), simple.predict(X, Y, X)
    # Two perpendicular unit vectors in the plane, and a third that stands out of it towards y.
    basis = np.array([_unit(ones), _unit(X.mean() - X), _unit(Y - fitted)])

    # An oblique view, with the plane as the floor.
    view = basis.T @ np.array([[1, 0], [-0.45, 0.5], [0, 1]])
    corners = np.array([[-0.5, 1.5], [8.5, 1.5], [8.5, -3.5], [-0.5, -3.5]]) @ basis[:2]
    _, ax = plt.subplots()
    ax.fill(*(corners @ view).T, color="gray", alpha=0.15)
    origin = np.zeros(3)
    for tail, tip, name, color, offset in [
        (origin, ones, "1", "gray", (4, 0)),
        (origin, X, "x", "gray", (4, -6)),
        (origin, Y, "y", "C0", (0, 5)),
        (origin, fitted, "ŷ", "C1", (4, -10)),
    ]:
        arrow = {"arrowstyle": "-|>", "color": color, "lw": 2, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", tuple(tip @ view), tuple(tail @ view), arrowprops=arrow)
        ax.annotate(name, tuple(tip @ view), offset, textcoords="offset points", weight="bold")
    ax.plot(*(np.array([fitted, Y]) @ view).T, "--", color="C2")
    middle = tuple((fitted + Y) / 2 @ view)
    ax.annotate("e", middle, (6, 0), textcoords="offset points", weight="bold")
    back, up = -0.3 * _unit(fitted), 0.3 * basis[2]
    ax.plot(*((fitted + np.array([back, back + up, up])) @ view).T, color="gray", linewidth=1)
    ax.set_aspect("equal")
    ax.set_axis_off()

    return {"x": X, "y": Y, "best": visits.best_line(X, Y), "basis": basis, "corners": corners}


def _unit(vector: np.ndarray) -> np.ndarray:
    return np.asarray(vector / np.linalg.norm(vector))
