"""SST splitting into SSR and SSE, as noise is added to the ten visits."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from coretoolkit import simple
from snippets.interactive import visits

NOISE_LEVELS = list(range(0, 41, 2))
STATIC_LEVEL = 24


def sums_of_squares_figure() -> dict[str, Any]:
    """Draw the static figure, and return the data for sums-of-squares.js."""
    x, y = visits.ten_visits()
    # Noise with no trend of its own leaves the line where it is, so only the scatter changes.
    noise = simple.residuals(x, np.random.default_rng(32).normal(size=len(x)))
    noise /= noise.std(ddof=1)
    states = {level: _split(x, y + level * noise) for level in NOISE_LEVELS}
    assert all(state["y"].min() > 0 for state in states.values()), "no visit spends below zero"

    state, fitted = states[STATIC_LEVEL], simple.predict(x, y, x)
    _, (left, right) = plt.subplots(1, 2, width_ratios=(3, 2))
    left.axhline(y.mean(), color="gray", linestyle="--")
    left.vlines(x - 0.5, y.mean(), fitted, color="C2", linewidth=3, label="Mean to line")
    left.vlines(x, fitted, state["y"], color="C1", linewidth=1.5, label="Line to point")
    left.plot(x, fitted, color="C1")
    left.plot(x, state["y"], "o", color="C0")
    left.set(xlabel=visits.TIME_LABEL, ylabel="Spend with added noise ($)")
    left.legend()
    for place, name, base, color in [
        ("Total", "sst", 0, "gray"),
        ("Split", "ssr", 0, "C2"),
        ("Split", "sse", state["ssr"], "C1"),
    ]:
        bar = right.bar(place, state[name], bottom=base, color=color, alpha=0.6)
        right.bar_label(bar, [name.upper()], label_type="center")
    right.set(ylabel="Sum of squares (dollars²)")

    return {
        "x": x,
        "mean": y.mean(),
        "line": visits.best_line(x, y),
        "noiseLevels": NOISE_LEVELS,
        "states": list(states.values()),
    }


def _split(x: np.ndarray, y: np.ndarray) -> dict[str, Any]:
    return {
        "y": y,
        "sst": simple.sst(x, y),
        "ssr": simple.ssr(x, y),
        "sse": simple.sse(x, y),
        "rSquared": simple.r_squared(x, y),
    }
