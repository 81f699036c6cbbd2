"""Win back the digits that rounding cost a QR solution, with products that do not round."""

import math

import numpy as np

BLOCK = 2**15  # this many numbers, and a few copies of them, fit in a processor's cache
ONE_CUT = 1e6  # cutting each number in two makes up for rounding magnified this much
FAINT = 0.05  # a coefficient below this many standard errors needs a second correction


def refine(
    X: np.ndarray, y: np.ndarray, b: np.ndarray, r_inverse: np.ndarray, magnification: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Accurate coefficients, residuals and R⁻¹, from rough coefficients and a rough R⁻¹."""
    # Q = XR⁻¹ is nearly orthonormal, so regressing e = y − Xb on it loses nothing to rounding.
    weights = np.block([[r_inverse.T, np.zeros((len(b), 1))], [-b, 1]])
    combined = _combine(weights, [*X.T, y], cuts=1 if magnification < ONE_CUT else 2)
    Q, e = combined[:-1].T, combined[-1]
    straighten = np.linalg.inv(np.linalg.cholesky(Q.T @ Q).T)
    step = straighten @ (straighten.T @ (Q.T @ e))
    b, refined = b + r_inverse @ step, r_inverse @ straighten
    e = e - Q @ step

    std_errors = np.linalg.norm(e) / np.sqrt(len(e)) * np.hypot.reduce(refined, axis=1)
    if (np.abs(b) < FAINT * std_errors).any():
        # Even the rounding of e matters. Björck's step aims at both e + Xb = y and Xᵀe = 0.
        [misfit] = _combine(np.r_[1, -1, -b][None], [y, e, *X.T], cuts=2)
        b += refined @ (straighten.T @ (Q.T @ misfit + r_inverse.T @ _dot(e, X)))
    return b, e, refined


def _combine(weights: np.ndarray, columns: list[np.ndarray], cuts: int) -> np.ndarray:
    """For each row of weights, the weighted sum of the columns, however much of it cancels."""
    units = _power_of_two(np.array([[column.min(), column.max()] for column in columns]))
    weights, terms = weights * units.T, len(columns)
    factors = _pair_up(_slice(weights, _power_of_two(weights), terms, cuts) / units.T)
    result = np.empty((len(weights), len(columns[0])))
    for rows in blocks(len(columns[0]), terms):
        slices = _slice(np.array([column[rows] for column in columns]), units, terms, cuts)
        total = factors[0] @ slices[0]
        for k in range(1, cuts + 1):  # ever smaller parts, of which only the last can round
            total += factors[k] @ np.reshape(slices[: k + 1], (-1, slices.shape[-1]))
        result[:, rows] = total
    return result


def _dot(e: np.ndarray, X: np.ndarray) -> np.ndarray:
    """eᵀX, however much of it cancels."""
    parts: list[np.ndarray] = []
    for rows in blocks(*X.shape):
        xs, es = (_slice(A, _power_of_two(A), A.shape[-1], cuts=2) for A in (X[rows].T, e[rows]))
        parts.extend(xs @ es.T)  # every slice times every slice: each is exact or tiny
    return np.array([math.fsum(row) for row in np.hstack(parts)])


def _slice(A: np.ndarray, bound: np.ndarray, terms: int, cuts: int) -> np.ndarray:
    """Slices that add up to A. All but the last are so short that `terms` products add exactly."""
    bits = (52 - terms.bit_length()) // 2
    slices = np.empty((cuts + 1, *A.shape))
    for k in range(cuts):
        large = bound * 2.0 ** (53 - bits * (k + 1))
        np.add(A, large, out=slices[k])  # adding a large number rounds the lower bits away
        slices[k] -= large
        A = np.subtract(A, slices[k], out=slices[-1])
    return slices


def _pair_up(A: np.ndarray) -> list[np.ndarray]:
    """With one cut, AB = A₀B₀ + (A₁B₀ + AB₁): these are the left factors, [A₀] and [A₁ A]."""
    exact = [np.hstack(list(A[k::-1])) for k in range(len(A) - 1)]
    return [*exact, np.hstack(list(np.cumsum(A[::-1], axis=0)))]


def _power_of_two(A: np.ndarray) -> np.ndarray:
    """A power of two just above the largest size in each row. Dividing by one is exact."""
    return np.asarray(np.ldexp(1.0, np.frexp(np.abs(A).max(-1, keepdims=True))[1]))


def blocks(rows: int, columns: int) -> list[slice]:
    """Runs of rows short enough to stay in the cache while they are worked on."""
    size = max(BLOCK // columns, 256)
    return [slice(start, start + size) for start in range(0, rows, size)]
