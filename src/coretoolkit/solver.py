"""Least squares by Householder QR, refined when rounding would otherwise cost digits."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack, qr

EPSILON = np.finfo(float).eps
ALIASED = 1e12  # a column that takes the condition number past this repeats earlier ones
REFINE = 1e-13 / EPSILON  # rounding magnified by more than this threatens the 13th digit
BLOCK = 2**15  # this many numbers fit in a processor's cache


@dataclass(frozen=True)
class Solution:
    """A solved problem X = QR, for the columns of X marked in `kept`."""

    kept: np.ndarray
    coefficients: np.ndarray
    residuals: np.ndarray
    effects: np.ndarray  # Qᵀy, whose squares are the sequential sums of squares
    r_inverse: np.ndarray  # (XᵀX)⁻¹ = R⁻¹R⁻ᵀ


def solve(X: np.ndarray, y: np.ndarray) -> Solution:
    """Minimise ‖y − Xb‖, leaving out each column that earlier ones already span."""
    triangle = _triangle(X, y)
    lengths = np.hypot.reduce(triangle, axis=0)
    kept = lengths[:-1] > 0
    while True:
        R = np.linalg.qr(triangle[:, np.append(kept, True)], mode="r")
        r_inverse, effects = _invert(R[:-1, :-1]), R[:-1, -1]
        with np.errstate(over="ignore"):
            growth = np.abs(r_inverse * lengths[:-1][kept, None]).sum(axis=0)
        if (growth < ALIASED).all():
            break
        kept[np.flatnonzero(kept)[np.argmin(growth < ALIASED)]] = False

    X, x_lengths, y_length = X if kept.all() else X[:, kept], lengths[:-1][kept], lengths[-1]
    coefficients = r_inverse @ effects
    condition = growth.max(initial=1)
    cancelled = y_length + x_lengths @ np.abs(coefficients)  # what the residuals are left over from
    if not kept.any() or (condition < REFINE and cancelled < REFINE * abs(R[-1, -1])):
        return Solution(kept, coefficients, y - X @ coefficients, effects, r_inverse)

    coefficients, residuals, R = _refine(X, y, steps=1 + int(np.log10(condition) / 4))
    if np.linalg.norm(residuals) <= 4 * EPSILON * y_length:  # a perfect fit: the rest is rounding
        noise = 64 * EPSILON * y_length
        residuals[:] = 0
        coefficients[np.abs(coefficients) * x_lengths <= noise] = 0
        effects = np.where(np.abs(R @ coefficients) <= noise, 0, R @ coefficients)
    return Solution(kept, coefficients, residuals, effects, _invert(R))


def _triangle(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The R factor of [X y], updated a block of rows at a time so that Q is never stored."""
    width = X.shape[1] + 1
    R, rows = np.zeros((width, width), order="F"), max(BLOCK // width, 256)
    for start in range(0, len(y), rows):
        block = np.vstack([X[start : start + rows].T, y[start : start + rows]]).T
        R = lapack.dtpqrt(0, min(width, 4), R, block, overwrite_a=True, overwrite_b=True)[0]
    return R


def _invert(R: np.ndarray) -> np.ndarray:
    """Invert a triangle; a zero on its diagonal gives a huge column instead of an error."""
    nudged = R + np.diag(np.where(np.diag(R) == 0, np.finfo(float).tiny, 0))
    return np.asarray(lapack.dtrtri(nudged)[0]) if R.size else R


def _refine(X: np.ndarray, y: np.ndarray, steps: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Björck's refinement: correct b and e together until e + Xb = y and Xᵀe = 0."""
    Q, R = qr(X, mode="economic", check_finite=False)
    b = solve_qr(Q, R, y)
    e = y - X @ b
    for _ in range(steps):
        misfit = _accurate_product(np.column_stack([y, e, X]), np.r_[1, -1, -b])
        misfit_in_span = Q.T @ misfit + _invert(R).T @ _accurate_product(X.T, e)
        b = b + np.linalg.solve(R, misfit_in_span)
        e = e + (misfit - Q @ misfit_in_span)
    return b, e, R


# --8<-- [start:solve_qr]
def solve_qr(Q: np.ndarray, R: np.ndarray, y: np.ndarray) -> np.ndarray:
    """With X = QR the normal equations become Rb = Qᵀy: solve from the last row upwards."""
    b = np.array(Q.T @ y)
    for j in reversed(range(len(b))):
        b[j] = (b[j] - R[j, j + 1 :] @ b[j + 1 :]) / R[j, j]
    return b
    # --8<-- [end:solve_qr]


def _accurate_product(A: np.ndarray, v: np.ndarray) -> np.ndarray:
    """A @ v, as if computed with twice the digits and then rounded."""
    v_high, v_low = _split(v)
    sums = []
    for block in np.array_split(A, min(len(A), 1 + A.size // BLOCK)):
        products, (high, low) = block * v, _split(block)
        lost = high * v_high - products + high * v_low + low * v_high + low * v_low
        # Rounded to the grid of a number larger than their total, the products add exactly.
        large = np.ldexp(4.0, np.frexp(np.abs(products).sum(axis=1, keepdims=True))[1])
        coarse = (products + large) - large
        sums.append(coarse.sum(axis=1) + (products - coarse + lost).sum(axis=1))
    return np.concatenate(sums)


def _split(a: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Dekker's split into two halves short enough to multiply without rounding."""
    stretched = a * (2.0**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high
