"""What the prose around a formula says, and the check cannot read for itself."""

from course.algebra import settings as s

# A formula is checked in the first of its page's settings that has all of its symbols.
USUAL = (s.LINE, s.PLANE, s.NESTED, s.DESCENT, s.NORMAL_ERRORS, s.QR, s.LEAVE_ONE_OUT, s.AIC)
SETTINGS = {
    "start/refresher.md": (s.MEAN_ONLY,),
    "lecture-1/loss.md": (s.ANY_LINE,),
    "lecture-2/derivation.md": (s.RESCALED,),
    "lecture-2/geometry.md": (s.CENTRED_VECTORS,),
    "lecture-2/uncertainty.md": (s.TRUE_LINE,),
    "lecture-4/multiple-regression.md": (s.PLANE, s.NESTED),
    "lecture-4/logs-and-curves.md": (s.LOG_LOG, s.QUADRATIC),
    "lecture-4/interactions.md": (s.CENTRED_INTERACTION,),
    "lecture-4/diagnostics.md": (s.LEAVE_ONE_OUT, s.PLANE),
    "lecture-5/computation.md": (s.NORMAL_ERRORS, s.DESCENT, s.QR),
    "labs/from-scratch.md": (s.QR, s.T_TAIL),
}

# Displayed formulas that need a setting of their own on any page, by how their TeX begins.
OWN_SETTING = {
    r"\mathbf{u}^\top \mathbf{v} = \sum": s.ANY_VECTORS,
    r"\lVert \mathbf{u} + \mathbf{v}": s.ANY_VECTORS,
    r"\lVert \mathbf{u} \rVert^2 \lVert": s.ANY_VECTORS,
    r"\sum_i \sum_j": s.ANY_VECTORS,
    r"t = \frac{\hat\beta_1 - c}": s.CLAIMED_SLOPE,
    r"\hat\sigma \sqrt": s.NEW_POINT,
    r"\hat\beta_1 \pm": s.SLOPE_INTERVAL,
    r"\hat y_0 \pm t^* \hat\sigma \sqrt{\frac": s.MEAN_INTERVAL,
    r"\hat y_0 \pm t^* \hat\sigma \sqrt{1": s.PREDICTION_INTERVAL,
    r"\bar y = \frac{\sum_g": s.GROUPS,
    r"\frac{d\hat y}{dx}": s.QUADRATIC,
    r"\operatorname{Var}(\hat\beta_1) = \frac{\sum": s.UNEQUAL_VARIANCES,
    r"\operatorname{se}(\hat\beta_1) = \frac{1}{S_{xx}}": s.HC3,
    r"1 - 0.95": s.MANY_TESTS,
    r"\frac{\partial \ell}": s.NORMAL_ERRORS_AT_BEST,
    r"\ell = -n \log": s.LAPLACE_ERRORS,
}

# A slip in a term that sums to zero leaves a link true. These links, counted from one, only
# rearrange such terms, so they must also hold for any residuals and weights.
REARRANGEMENTS = {
    r"L(b_0, b_1) = \sum_i (e_i": {2},
    r"\sum_i e_i g_i =": {1},
    r"\mathrm{SST} = \sum_i \left( (": {2},
    r"\sum_i (\hat y_i - \bar y) e_i =": {1, 2},
    r"\sum_i w_i x_i =": {1},
    r"\hat\beta_1 = \sum_i w_i (": {2},
    r"\operatorname{Var}(\hat\beta_0) = \sigma^2 \sum": {2},
    r"\operatorname{Cov}(\hat\beta_0, \hat\beta_1) = \sigma^2 \sum": {2},
    r"L(\mathbf{b}) = \lVert \mathbf{e}": {2},
}

# Formulas that are not identities, in full, so that an edit to one must be made here as well.
NOT_IDENTITIES = {
    r"b_0 + b_1 x": "introduces the notation for any line",
    r"-t^* \le \frac{\hat\beta_1 - \beta_1}{\operatorname{se}(\hat\beta_1)} \le t^*": "an event",
    r"0 < \eta < \frac{2}{\lambda_{\max}}": "a condition on the step size",
    r"\beta_1 = c": "a hypothesis",
    r"p - 1 = 1": "the case of one predictor",
    r"\eta = 1/(2n)": "a choice of step size",
    r"\sigma^2 = \mathrm{SSE}/n": "the place where the likelihood peaks",
    r"X\mathbf{d} = \mathbf{0}": "the condition for a second solution",
    r"\sum_i x_i y_i = b_1 \sum_i x_i^2": "an equation to solve, for a line through the origin",
}
