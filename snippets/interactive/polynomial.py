"""Polynomials of rising degree on simulated data, with training and held-out error."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.polynomial import chebyshev

DEGREES = np.arange(13)
TRAINING_SETS, TRAINING_POINTS, HELD_OUT_POINTS = 8, 15, 150
NOISE = 0.3
GRID = np.linspace(-1, 1, 201)


def polynomial_figure() -> dict[str, Any]:
    """Draw the static figure, and return the data for polynomial.js."""
    rng = np.random.default_rng(2)
    held_out = _observe(rng.uniform(-1, 1, HELD_OUT_POINTS), rng)
    x = np.linspace(-1, 1, TRAINING_POINTS)
    samples = [_fit_every_degree(_observe(x, rng), held_out) for _ in range(TRAINING_SETS)]
    for sample in samples:
        best = np.argmin(sample["heldOutError"])
        assert 0 < best < DEGREES[-1], "the caption says that held-out error falls, then rises"

    sample = samples[0]
    _, (left, right) = plt.subplots(1, 2)
    left.plot(sample["x"], sample["y"], "o", color="C0")
    for degree, style, color in [(3, "--", "C2"), (DEGREES[-1], "-", "C1")]:
        curve = chebyshev.chebval(GRID, sample["coefficients"][degree])
        left.plot(GRID, curve, style, color=color, label=f"Degree {degree}")
    left.set(xlabel="x (no units)", ylabel="y (no units)")
    left.legend()
    right.plot(DEGREES, sample["trainingError"], "o-", color="C0", label="Training")
    right.plot(DEGREES, sample["heldOutError"], "s--", color="C2", label="Held out")
    right.set(xlabel="Degree", ylabel="Root mean squared error", xticks=DEGREES[::3])
    right.set_ylim(bottom=0)
    right.legend()

    truth = np.column_stack([GRID, _true_curve(GRID)])[::4].round(3)
    return {"heldOut": held_out, "samples": samples, "truth": truth, "noise": NOISE}


def _true_curve(x: np.ndarray) -> np.ndarray:
    return np.asarray(np.sin(3 * x) + 0.5 * x)


def _observe(x: np.ndarray, rng: np.random.Generator) -> dict[str, np.ndarray]:
    return {"x": x.round(3), "y": rng.normal(_true_curve(x), NOISE).round(3)}


def _fit_every_degree(
    training: dict[str, np.ndarray], held_out: dict[str, np.ndarray]
) -> dict[str, Any]:
    # Chebyshev polynomials give the same fits as powers of x, and keep their digits.
    fits = [chebyshev.chebfit(training["x"], training["y"], degree) for degree in DEGREES]

    def errors(points: dict[str, np.ndarray]) -> np.ndarray:
        misses = np.array([points["y"] - chebyshev.chebval(points["x"], fit) for fit in fits])
        return np.asarray(np.sqrt(np.mean(misses**2, axis=1)).round(6))

    return training | {
        "coefficients": [fit.round(4) for fit in fits],
        "trainingError": errors(training),
        "heldOutError": errors(held_out),
    }
