"""The models that the course speaks of, and the symbols that belong to only one topic."""

from functools import cache

import sympy as sp
from course.algebra.meanings import (
    correlation,
    least_loss,
    leftover,
    minimise,
    model,
    standard_error,
)
from course.algebra.world import World
from sympy.stats import Binomial, Laplace, Normal, P, density


def vary(setting, meanings):
    """A setting is one world for each sample."""
    return tuple(World(world.meanings | meanings) for world in setting)


@cache
def loosened(setting):
    """With any numbers for residuals and weights, so that sums of them no longer vanish."""
    return vary(setting, {"e_i": lambda w: w["z_i"], "w_i": lambda w: w["z_i"]})


def centred(name):
    return lambda w: leftover(w["bold 1"], w[name])


def at_coefficients(name):
    return {f"b_{k}": lambda w, k=k: w[name][k] for k in range(2)}


def likelihood(distribution, scale):
    def density_of_row(w):
        centres = w["X"] * w["bold b"]
        return lambda row, y: density(distribution("y", centres[row], w[scale]))(y)

    def log_likelihood(w):
        return sp.Add(*(sp.log(w["f"](row, y)) for row, y in enumerate(w["y_i"])))

    return {"f": density_of_row, "ell": log_likelihood}


def descent_step(w):
    b = sp.Matrix(sp.symbols("b:2"))
    loss = w.given(dict(zip(w["names of b"], b, strict=True)))["L"]
    return (b - w["eta"] * loss.diff(b)).subs(dict(zip(b, w["bold b"], strict=True)))


def angle(w):
    """By the law of cosines, from the three sides of the triangle."""
    u, v, opposite = w["u_i"].norm(), w["v_i"].norm(), (w["u_i"] - w["v_i"]).norm()
    return sp.acos((u**2 + v**2 - opposite**2) / (2 * u * v))


def interval(estimate, target):
    def ends(w):
        reach = w["t star"] * standard_error(w, "gap")
        return sp.Matrix([w[estimate] - reach, w[estimate] + reach])

    return {"gap": lambda w: w[estimate] - w[target], "described": ends}


def leave_one_out_error(w):
    return (w["y_i"] - w["m_i"]).norm() / sp.sqrt(w["n"])


def aic(w):
    """Each coefficient and the error variance is one parameter."""
    return 2 * (len([*w["bold beta"], w["sigma"]]) - w["ell"])


def p_value(w):
    nu = w["nu"]
    return sp.betainc_regularized(nu / 2, sp.S.Half, 0, nu / (nu + w["t"] ** 2))


# LINE has no p, so that a formula with p in it is tried on more than two coefficients.
LINE = vary(model(lambda x, z: [1, x]), {"r": correlation})
SEVERAL = {
    "p": lambda w: sp.Integer(w["X"].cols),
    "entries of X": lambda w: w["X"],
    "range of j": lambda w: w["range of k"],
}
PLANE = vary(
    model(lambda x, z: [1, x, z]),
    SEVERAL
    | {
        "bold x_1": lambda w: w["x_i"],
        "bold x_2": lambda w: w["z_i"],
        "bar x_1": lambda w: sum(w["x_i"]) / w["n"],
        "bold c": centred("x_i"),
        "bold d": lambda w: w["bold b"] - w["hat bold beta"],
        "u_i": lambda w: leftover(w["X"][:, [0, 2]], w["x_i"]),
        "R_1": lambda w: sp.sqrt(w.given({"y_i": w["z_i"], "X": w["X"][:, :2]})["R"] ** 2),
    },
)
INTERACTION = vary(model(lambda x, z: [1, x, z, x * z]), SEVERAL)
NESTED = vary(
    INTERACTION,
    {
        "q": sp.Integer(2),
        "number tested": 2,
        "SSE_0": lambda w: least_loss(w["X"][:, :2], w["y_i"]),
        "SSE_1": lambda w: w["SSE"],
    },
)
MEAN_ONLY = model(lambda x, z: [1])
QUADRATIC = model(lambda x, z: [1, x, x**2])
LOG_LOG = vary(
    model(lambda x, z: [1, sp.log(x)]),
    {
        "y_i": lambda w: (w["X"] * w["bold beta"] + w["varepsilon_i"]).applyfunc(sp.exp),
        "hat bold beta": lambda w: w["bold b"],  # the laws of logarithms hold for any estimates
        "k": sp.Rational(11, 4),
        "g": sp.Rational(13, 3),
    },
)

ANY_LINE = vary(LINE, {"e_i": lambda w: w["misses"]})
GROUPS = vary(
    LINE,
    {
        "range of g": (1, 2),
        "n_i": lambda w: [sp.Integer(2), w["n"] - 2],
        "bar y_i": lambda w: [minimise(sp.ones(len(y), 1), sp.Matrix(y))[0] for y in w["groups"]],
        "groups": lambda w: (w["y_i"][:2], w["y_i"][2:]),
    },
)
CENTRED_INTERACTION = vary(INTERACTION, {"c": lambda w: w["z"] - sum(w["z_i"]) / w["n"]})
RESCALED = vary(LINE, {"u_i": lambda w: w["x_i"].applyfunc(lambda x: w["a"] + w["c"] * x)})
ANY_VECTORS = vary(LINE, {"u_i": lambda w: w["x_i"], "v_i": lambda w: w["z_i"]})
CENTRED_VECTORS = vary(LINE, {"u_i": centred("x_i"), "v_i": centred("y_i"), "theta": angle})
TRUE_LINE = vary(LINE, at_coefficients("bold beta"))
CLAIMED_SLOPE = vary(LINE, {"claimed slope": lambda w: w["c"]})
NEW_POINT = vary(LINE, {"described": lambda w: standard_error(w, "hat y_0")})
SLOPE_INTERVAL = vary(LINE, interval("hat beta_1", "beta_1"))
MEAN_INTERVAL = vary(
    LINE, interval("hat y_0", "mean") | {"mean": lambda w: w["y_0"] - w["varepsilon_0"]}
)
PREDICTION_INTERVAL = vary(LINE, interval("hat y_0", "y_0"))
LEFT_OUT = {"m_i": lambda w: w["fits without a row"].diagonal().T}
LEAVE_ONE_OUT = vary(LINE, LEFT_OUT | {"RMSE": leave_one_out_error})
UNEQUAL_VARIANCES = vary(LINE, {"sigma_i": lambda w: w["z_i"]})
HC3 = vary(LINE, LEFT_OUT | {"hat sigma_i": lambda w: w["y_i"] - w["m_i"]})
DESCENT = vary(LINE, {"bold b_k": lambda w: w["bold b"], "bold b_k+1": descent_step})
MISSES = {"u_i": lambda w: w["misses"]}
NORMAL_ERRORS = vary(LINE, MISSES | likelihood(Normal, "sigma"))
NORMAL_ERRORS_AT_BEST = vary(NORMAL_ERRORS, at_coefficients("hat bold beta"))
AIC = vary(PLANE, likelihood(Normal, "sigma") | {"AIC": aic})
LAPLACE_ERRORS = vary(LINE, MISSES | likelihood(Laplace, "s") | {"s": sp.Rational(8, 3)})
QR = vary(
    PLANE, {"Q": lambda w: w["X"].QRdecomposition()[0], "R": lambda w: w["X"].QRdecomposition()[1]}
)
T_TAIL = vary(
    PLANE,
    {
        "nu": lambda w: w["n"] - w["X"].rank(),
        "theta": sp.Rational(2, 5),
        "theta_0": lambda w: sp.atan2(abs(w["t"]), sp.sqrt(w["nu"])),
        "described": p_value,
    },
)
MANY_TESTS = vary(
    LINE,
    {
        "m": lambda w: w["n"],
        "described": lambda w: P(Binomial("alarms", w["m"], sp.Rational(1, 20)) > 0),
    },
)
