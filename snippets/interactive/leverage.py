"""One extra point among the ten visits, and how far it moves the line."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from coretoolkit import simple
from snippets.interactive import visits

MIDDLE, FAR_OUT, OFF_THE_LINE = 28, 85, 80


def leverage_figure() -> dict[str, Any]:
    """Draw the static figure, and return the data for leverage.js."""
    x, y = visits.ten_visits()
    middle, far_out = simple.predict(x, y, np.array([MIDDLE, FAR_OUT])).round()
    places = {
        "Far out, on the line": (FAR_OUT, far_out),
        "Middle, off the line": (MIDDLE, middle - OFF_THE_LINE),
        "Far out, off the line": (FAR_OUT, far_out - OFF_THE_LINE),
    }

    _, axes = plt.subplots(1, 2, sharex=True, sharey=True)
    ends = np.array([0, FAR_OUT + 5])
    for ax, (title, (time, spend)) in zip(axes, list(places.items())[1:], strict=True):
        pulled = simple.predict(np.append(x, time), np.append(y, spend), ends)
        ax.plot(ends, simple.predict(x, y, ends), "--", color="gray", label="Without it")
        ax.plot(ends, pulled, color="C1", label="With it")
        ax.plot(x, y, "o", color="C0")
        ax.plot(time, spend, "D", color="C2", label="Extra point")
        ax.set(title=title, xlabel=visits.TIME_LABEL)
    axes[0].set(ylabel=visits.SPEND_LABEL)
    axes[0].legend()

    return {"x": x, "y": y, "line": visits.best_line(x, y), "places": places}
