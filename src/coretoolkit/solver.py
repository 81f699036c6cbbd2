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
        R = np.asarray(np.linalg.qr(triangle[:, np.append(kept, True)], mode="r"))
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

    coefficients, residuals, r_inverse = _refine(X, y, steps=1 + int(np.log10(condition) / 4))
    if np.linalg.norm(residuals) <= 4 * EPSILON * y_length:  # a perfect fit: the rest is rounding
        noise = 64 * EPSILON * y_length
        residuals[:] = 0
        coefficients[np.abs(coefficients) * x_lengths <= noise] = 0
        effects = R[:-1, :-1] @ coefficients
        effects[np.abs(effects) <= noise] = 0
    return Solution(kept, coefficients, residuals, effects, r_inverse)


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
    system = np.vstack([y, y, X.T]).T
    system /= (units := _power_of_two(system, axis=0)[0])
    y, e, X = system[:, 0], system[:, 1], system[:, 2:]  # views: changing e changes the system
    Q, R = qr(X, mode="economic", check_finite=False)
    b, r_inverse = solve_qr(Q, R, y), _invert(R)
    e -= X @ b
    for _ in range(steps):
        misfit = _accurate_product(system, np.r_[1, -1, -b])
        misfit_in_span = Q.T @ misfit + r_inverse.T @ _accurate_product(X.T, e)
        b += r_inverse @ misfit_in_span
        e += misfit - Q @ misfit_in_span
    del Q, misfit
    # XR⁻¹ should be orthonormal. Taking out the difference corrects the standard errors.
    Q = _accurate_product(X, r_inverse)
    r_inverse = r_inverse @ _invert(np.linalg.cholesky(Q.T @ Q).T)
    return b * units[0] / units[2:], e * units[0], r_inverse / units[2:, None]


# --8<-- [start:solve_qr]
def solve_qr(Q: np.ndarray, R: np.ndarray, y: np.ndarray) -> np.ndarray:
    """With X = QR the normal equations become Rb = Qᵀy: solve from the last row upwards."""
    b = np.array(Q.T @ y)
    for j in reversed(range(len(b))):
        b[j] = (b[j] - R[j, j + 1 :] @ b[j + 1 :]) / R[j, j]
    return b
    # --8<-- [end:solve_qr]


def _accurate_product(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """A @ B with nearly twice the digits, from slices short enough to multiply without rounding."""
    bits = (52 - len(B).bit_length()) // 2
    B1, B2, B3 = _slices(B, bits, axis=0)
    product, rows = np.empty((len(A), *B.shape[1:])), 1 + BLOCK // len(B)
    for block in (slice(start, start + rows) for start in range(0, len(A), rows)):
        A1, A2, A3 = _slices(A[block], bits, axis=1)
        product[block] = A1 @ B1 + (A1 @ B2 + A2 @ B1) + (A1 @ B3 + A2 @ B2 + A2 @ B3 + A3 @ B)
    return product


def _slices(A: np.ndarray, bits: int, axis: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The leading bits, the next as many, and the rest. Adding a large number rounds bits away."""
    large = _power_of_two(A, axis) * 2.0 ** (53 - bits)
    first = (A + large) - large
    rest, large = A - first, large / 2.0**bits
    second = (rest + large) - large
    return first, second, rest - second


def _power_of_two(A: np.ndarray, axis: int) -> np.ndarray:
    """A power of two just above the largest size along an axis. Dividing by one is exact."""
    return np.asarray(np.ldexp(1.0, np.frexp(np.abs(A).max(axis, keepdims=True))[1]))
