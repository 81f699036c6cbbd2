"""A trial line through the ten visits, and its place on the loss contours."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from coretoolkit import simple
from snippets.interactive import visits

START = np.array([60.0, 1.0])
INTERCEPT_RANGE, SLOPE_RANGE = (-50, 100), (0, 5)


def least_squares_figure() -> dict[str, Any]:
    """Draw the static figure, and return the data for least-squares.js."""
    x, y = visits.ten_visits()
    best, contours = visits.best_line(x, y), visits.loss_contours(x, y)
    trial = START[0] + START[1] * x

    _, (left, right) = plt.subplots(1, 2)
    left.vlines(x, trial, y, color="gray", linewidth=1)
    left.plot(x, trial, color="C1", label="Trial line")
    left.plot(x, simple.predict(x, y, x), "--", color="C2", label="Best line")
    left.plot(x, y, "o", color="C0")
    left.set(xlabel=visits.TIME_LABEL, ylabel=visits.SPEND_LABEL)
    left.legend()
    visits.draw_contours(right, contours)
    right.plot(*START, "o", color="C1", label="Trial line")
    right.plot(*best, "X", color="C2", label="Best line")
    right.set(xlim=INTERCEPT_RANGE, ylim=SLOPE_RANGE)
    right.set(xlabel="Intercept ($)", ylabel="Slope ($ per minute)")
    right.legend()

    return {
        "x": x,
        "y": y,
        "start": START,
        "best": best,
        "contours": contours,
        "interceptRange": INTERCEPT_RANGE,
        "slopeRange": SLOPE_RANGE,
    }
