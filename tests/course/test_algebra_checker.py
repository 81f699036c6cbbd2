"""The check itself, on pages written to be right or wrong."""

import pytest
from course.algebra.check import faults
from course.algebra.formulas import formulas

from coursebuild.reading.parse import parse_page


def faults_in(tmp_path, text):
    (tmp_path / "page.md").write_text(f"# Title\n\n{text}\n", encoding="utf-8")
    page = parse_page(tmp_path, "page.md", {})
    return [fault for formula in formulas(page) for fault in faults(formula)]


@pytest.mark.parametrize(
    ("tex", "right", "wrong"),
    [
        (r"\hat\beta_0 = \bar y - \hat\beta_1 \bar x", r"\hat\beta_1", r"\beta_1"),
        (r"\hat\sigma^2 = \frac{\mathrm{SSE}}{n - 2}", "n - 2", "n - 1"),
        (r"\hat\sigma^2 = \frac{\mathrm{SSE}}{n - p}", "- p", "- p + 1"),
        (r"R^2 = \mathrm{SSR} / \mathrm{SST}", "SSR", "SSE"),
        (r"r = S_{xy} / \sqrt{S_{xx} S_{yy}}", "S_{xy}", "|S_{xy}|"),
        (r"\frac{\partial L}{\partial b_1} = -2 \sum_i x_i (y_i - b_0 - b_1 x_i)", "-2", "2"),
        (r"\operatorname{Var}(\hat\beta_1) = \sigma^2 / S_{xx}", r"\sigma", r"\hat\sigma"),
        (r"\operatorname{Cov}(\mathbf{e}) = \sigma^2 (I - H)", "I", "1"),
        (r"H = X (X^\top X)^{-1} X^\top", "^{-1}", ""),
        (r"h_i = \frac{1}{n} + \frac{(x_i - \bar x)^2}{S_{xx}}", "x_i", "x_1"),
        (r"\sum_{i=1}^n e_i = 0", "i=1", "i=2"),
        (r"X = \begin{bmatrix} 1 & x_1 \\ \vdots & \vdots \\ 1 & x_n \end{bmatrix}", "x_n", "y_n"),
        (r"\sum_i e_i = 0, \qquad \sum_i x_i e_i = 0", "x_i", "y_i"),
        (r"\begin{aligned} F &= t^2 \\ &= t \\ &\quad \cdot t \end{aligned}", r"\cdot", "+"),
        (r"\hat\beta_1 = S_{xy} / S_{xx} \approx `{python} 3`", "S_{xx}", "S_{yy}"),
        (r"\hat\beta_1 \pm t^* \operatorname{se}(\hat\beta_1)", r"(\hat\beta_1)", r"(\hat\beta_0)"),
    ],
)
def test_a_slip_fails_at_its_line(tmp_path, tex, right, wrong):
    assert faults_in(tmp_path, rf"\[ {tex} \]") == []
    (fault,) = faults_in(tmp_path, rf"\[ {tex.replace(right, wrong)} \]")
    assert fault.startswith("page.md:3: false: ")


@pytest.mark.parametrize(
    ("tex", "complaint"),
    [
        (r"K = n", "'K' has no meaning"),
        (r"n + 1", "'described' has no meaning"),
        (r"\prod_i x_i = 1", r"cannot read \prod"),
        (r"0 < \eta < \frac{1}{\lambda_{\max}}", "cannot read <"),
        (r"\operatorname{E}(\varepsilon_i^4) = 3 \sigma^4", "means and variances"),
    ],
)
def test_a_display_that_cannot_be_checked_fails(tmp_path, tex, complaint):
    (fault,) = faults_in(tmp_path, rf"\[ {tex} \]")
    assert fault.startswith("page.md:3: ")
    assert complaint in fault


def test_an_inline_identity_is_checked_and_a_given_value_is_not(tmp_path):
    assert faults_in(tmp_path, r"With \(\beta_1 = 0\), \(R^2 = 1\), \(K = n\), \(F = t^2\).") == []
    assert len(faults_in(tmp_path, r"So \(F = t\), and \(\sum_i e_i^2 = 0\).")) == 2
