"""The worked solutions of the from-scratch lab, which its later stages reuse."""

import numpy as np


# fmt: off
# --8<-- [start:orthogonalise]
def orthogonalise(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    n, p = X.shape
    Q, R = np.zeros((n, p)), np.zeros((p, p))
    for j in range(p):
        rest = X[:, j].astype(float)
        for k in range(j):
            R[k, j] = Q[:, k] @ rest
            rest = rest - R[k, j] * Q[:, k]
        R[j, j] = np.linalg.norm(rest)
        if R[j, j] <= 1e-10 * np.linalg.norm(X[:, j]):
            raise ValueError(f"Column {j} repeats earlier columns.")
        Q[:, j] = rest / R[j, j]
    return Q, R
# --8<-- [end:orthogonalise]


# --8<-- [start:back_substitute]
def back_substitute(R: np.ndarray, z: np.ndarray) -> np.ndarray:
    b = np.zeros(len(z))
    for j in reversed(range(len(z))):
        b[j] = (z[j] - R[j, j + 1:] @ b[j + 1:]) / R[j, j]
    return b
# --8<-- [end:back_substitute]


# --8<-- [start:standard_errors]
def standard_errors(R: np.ndarray, residuals: np.ndarray) -> np.ndarray:
    n, p = len(residuals), len(R)
    sigma = np.sqrt(residuals @ residuals / (n - p))
    inverse = np.column_stack([back_substitute(R, z) for z in np.eye(p)])
    errors: np.ndarray = sigma * np.linalg.norm(inverse, axis=1)
    return errors
# --8<-- [end:standard_errors]


# --8<-- [start:p_value]
def p_value(t: float, df: int) -> float:
    def area_from(start: float) -> float:
        width = (np.pi / 2 - start) / 20_000
        middles = start + width * (np.arange(20_000) + 0.5)
        return float(width * np.sum(np.cos(middles) ** (df - 1)))

    return area_from(np.arctan(abs(t) / np.sqrt(df))) / area_from(0)
# --8<-- [end:p_value]


# --8<-- [start:multiplier]
def multiplier(level: float, df: int) -> float:
    low, high = 0.0, 1.0
    while p_value(high, df) > 1 - level:
        high *= 2
    for _ in range(40):
        middle = (low + high) / 2
        if p_value(middle, df) > 1 - level:
            low = middle
        else:
            high = middle
    return (low + high) / 2
# --8<-- [end:multiplier]
