"""Each interactive figure, worked as a reader would and compared with statsmodels."""

import json
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from browser.chromium import serious_axe_findings
from playwright.sync_api import expect
from support import ROOT

from coretoolkit import datasets

NAMES = sorted(path.stem for path in (ROOT / "snippets/interactive").glob("*.md"))
X, Y = datasets.load("spending")[["time_spent", "spend"]].to_numpy(float).T
DESKTOP = {"viewport": {"width": 1280, "height": 1000}}
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
CONFIG = """
site_name: Figures
theme:
  name: material
  font: false
  palette: [{scheme: default}, {scheme: slate}]
plugins: [coursebuild]
"""
ROOM_TO_SCROLL = '<div style="height: 1000px"></div>'


def fit(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


class Figure:
    """A figure on an open page."""

    def __init__(self, page):
        self.page = page
        self.root = page.locator("figure.interactive")
        self.data = json.loads(self.root.locator("script").text_content())

    def click(self, name, times=1):
        for _ in range(times):
            self.root.get_by_role("button", name=name, exact=True).press("Enter")

    def slider(self, name):
        return self.root.get_by_role("slider", name=name, exact=True)

    def text(self, label):
        return self.root.locator(f'[role=status] dt:text-is("{label}") + dd').inner_text()

    def digits(self, label):
        return re.findall(r"-?\d+\.?\d*", self.text(label).replace("−", "-").replace(",", ""))

    def numbers(self, label):
        return [float(number) for number in self.digits(label)]

    def shows(self, label, *expected):
        """The readout holds these numbers, to the decimals that it displays."""
        for shown, value in zip(self.digits(label), expected, strict=True):
            rounding = 0.51 * 10.0 ** -len(shown.partition(".")[2])
            assert float(shown) == pytest.approx(value, abs=rounding), label

    def drag(self, target, dx, dy, by):
        target.evaluate("node => node.scrollIntoView({block: 'center'})")
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if by == "mouse":
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(x + dx, y + dy, steps=3)
            self.page.mouse.up()
            return
        session = self.page.context.new_cdp_session(self.page)
        for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
            finger = {"x": x + share * dx, "y": y + share * dy}
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def scrolls_on_swipe(self, target):
        target.evaluate("node => node.scrollIntoView({block: 'center'})")
        before = self.page.evaluate("scrollY")
        self.drag(target, 0, -80, "touch")
        return self.page.evaluate("new Promise(requestAnimationFrame).then(() => scrollY)") > before


@pytest.fixture(scope="module")
def url(build_site, serve):
    pages = {
        f"docs/{name}.md": f'--8<-- "snippets/interactive/{name}.md"\n\n{ROOM_TO_SCROLL}'
        for name in NAMES
    }
    files = {"mkdocs.yml": CONFIG, "docs/index.md": "# Figures", **pages}
    return serve(build_site(files, shared=["snippets/interactive", "docs/assets/interactive"]))


@pytest.fixture
def open_figure(new_page, url):
    def open_(name, by="mouse", **options):
        page = new_page(**(PHONE if by == "touch" else DESKTOP), **options)
        page.goto(f"{url}{name}/")
        if name == "mpg-plane":
            page.get_by_role("button", name="Rotate this plot").click()
        page.wait_for_selector("figure.ready")
        return Figure(page)

    return open_


@pytest.mark.parametrize("name", NAMES)
def test_figure_suits_a_phone_both_themes_and_print(open_figure, name):
    figure = open_figure(name, "touch")
    page, stage = figure.page, figure.root.locator(".interactive-stage")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    assert stage.evaluate("node => node.scrollWidth <= node.clientWidth")
    assert figure.scrolls_on_swipe(stage.get_by_role("img").last)

    for scheme in ("default", "slate"):
        page.evaluate("scheme => document.body.dataset.mdColorScheme = scheme", scheme)
        assert serious_axe_findings(page, ".interactive-stage") == []

    expect(figure.root.locator("img")).to_be_hidden()
    page.emulate_media(media="print")
    expect(figure.root.locator("img")).to_be_visible()
    expect(stage).to_be_hidden()


def checked_line(figure):
    """The least-squares figure's line, once its SSE has been checked."""
    [intercept], [slope] = figure.numbers("Intercept ($)"), figure.numbers("Slope ($ per minute)")
    figure.shows("SSE (dollars²)", np.sum((Y - intercept - slope * X) ** 2))
    return intercept, slope


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_least_squares_follows_a_drag(open_figure, by):
    figure = open_figure("least-squares", by)
    intercept, slope = checked_line(figure)
    handle = figure.slider("Right end of the line")
    offset = handle.evaluate("node => node.offsetTop")
    figure.drag(handle, 0, -40, by)
    assert handle.evaluate("node => node.offsetTop") == pytest.approx(offset - 40, abs=1)
    pivoted = checked_line(figure)
    assert pivoted[0] == intercept and pivoted[1] > slope

    figure.drag(figure.slider("Intercept and slope"), -50, 0, by)
    lowered = checked_line(figure)
    assert lowered[0] < intercept and lowered[1] == pivoted[1]


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_least_squares_by_keyboard_then_reveals_the_best_line(open_figure, motion):
    figure = open_figure("least-squares", reduced_motion=motion)
    intercept, _ = checked_line(figure)
    figure.slider("Left end of the line").press("Shift+ArrowDown")
    assert checked_line(figure)[0] == intercept - 10
    [lowest] = figure.numbers("SSE (dollars²)")
    figure.slider("Slope").press("End")
    assert checked_line(figure) == (intercept - 10, figure.data["slopeRange"][1])

    best = fit(X, Y)
    figure.click("Show the best line")
    if motion == "no-preference":
        expect(figure.root.get_by_role("status")).to_contain_text(f"{best.params[0]:.2f}")
        expect(figure.root.get_by_role("status")).to_contain_text(f"{best.params[1]:.3f}")
    figure.shows("Intercept ($)", best.params[0])
    figure.shows("SSE (dollars²)", best.ssr)
    figure.shows("Your lowest SSE", lowest)
    figure.click("Start again")
    assert checked_line(figure)[0] == intercept

    for contour in figure.data["contours"]:
        b0, b1 = np.array(contour["points"]).T[:, :, None]
        assert ((Y - b0 - b1 * X) ** 2).sum(axis=1) == pytest.approx(contour["level"], rel=0.02)


def test_repeated_samples_counts_the_intervals_that_cover(open_figure):
    figure, truth = open_figure("repeated-samples", "touch"), fit(X, Y)
    assert np.std(figure.data["errors"]) == pytest.approx(np.sqrt(truth.scale), rel=0.05)
    fits = [fit(X, truth.fittedvalues + errors) for errors in figure.data["errors"]]
    slopes = np.array([each.params[1] for each in fits])
    low, high = np.array([each.conf_int()[1] for each in fits]).T
    covers = (low <= truth.params[1]) & (truth.params[1] <= high)

    def check(n):
        figure.shows("Latest slope", slopes[n - 1])
        figure.shows("Its 95% interval", low[n - 1], high[n - 1])
        figure.shows("Intervals that cover", covers[:n].sum(), n, 100 * covers[:n].mean())
        figure.shows("Mean of the slopes", slopes[:n].mean())

    figure.root.get_by_role("button", name="Draw 10", exact=True).tap()
    figure.click("Draw 1")
    check(12)
    figure.click("Draw 100", times=6)
    check(len(fits))
    figure.shows("SD of the slopes", slopes.std(ddof=1))
    figure.shows("SD in theory", truth.bse[1])
    expect(figure.root.get_by_role("button", name="Draw 100")).to_be_disabled()
    figure.click("Start again")
    check(1)


def test_sums_of_squares_split_at_each_level_of_noise(open_figure):
    figure = open_figure("sums-of-squares")
    noise = figure.slider("Added noise (SD)")

    def check():
        y = np.array(figure.data["states"][int(noise.input_value())]["y"])
        model = fit(X, y)
        assert model.params == pytest.approx(fit(X, Y).params), "the line stays where it is"
        assert noise.get_attribute("aria-valuetext") == f"${np.std(y - Y, ddof=1):.0f}"
        figure.shows("SST (total)", model.centered_tss)
        figure.shows("SSR (regression)", model.ess)
        figure.shows("SSE (residual)", model.ssr)
        figure.shows("R² = SSR / SST", model.rsquared)
        return model.rsquared

    quiet = check()
    noise.click()
    noisy = check()
    noise.press("End")
    assert quiet > noisy > check()

    total_distances = figure.root.get_by_role("img").first.locator(".guide:not(.dashed, .thin)")
    expect(total_distances).to_have_count(len(X))
    figure.root.get_by_role("radio", name="SSE").check()
    expect(total_distances).to_have_count(0)


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_projection_is_the_nearest_vector_from_every_side(open_figure, by):
    figure = open_figure("projection", by)
    x, y = np.array([1, 2, 4]), np.array([2, 5, 4])
    model, picture = fit(x, y), figure.root.get_by_role("img").first
    before = picture.inner_html()
    figure.drag(picture, 60, 0, by)
    assert picture.inner_html() != before
    figure.shows("Fitted vector", *model.fittedvalues)
    figure.shows("Residual vector e", *model.resid)
    figure.shows("Angle of e to the plane", 90)

    residual = picture.locator(".dashed.third")
    figure.click("From above")
    assert residual.evaluate("path => path.getTotalLength()") == pytest.approx(0, abs=0.01)
    figure.click("Edge on")
    assert picture.locator(".wash").evaluate("path => path.getBBox().height") < 0.01

    figure.slider("Slope").press("ArrowRight")
    e = y - model.params[0] - float(figure.slider("Slope").input_value()) * x
    assert e @ e > model.ssr
    figure.shows("Its squared length, SSE", e @ e)
    figure.shows("1 · e", e.sum())
    figure.shows("x · e", x @ e)
    figure.shows("Angle of e to the plane", np.degrees(np.arcsin(np.sqrt(model.ssr / (e @ e)))))
    figure.click("Best line")
    figure.shows("Its squared length, SSE", model.ssr)


def test_plotly_waits_for_a_click_and_can_be_retried(new_page, url):
    page, requests = new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"{url}mpg-plane/")
    button = page.get_by_role("button", name="Rotate this plot")
    expect(button).to_be_visible()
    assert not any("plotly" in request for request in requests)

    page.route("**/plotly.min.js", lambda route: route.abort(), times=1)
    button.click()
    expect(page.locator("figure").get_by_role("status")).to_contain_text("did not load")
    expect(page.locator("figure img")).to_be_visible()
    page.problems.clear()
    button.click()
    page.wait_for_selector("figure.ready canvas")


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_mpg_plane_rotates_and_reads_out_each_car(open_figure, by):
    figure, cars = open_figure("mpg-plane", by), datasets.load("mtcars").set_index("model")
    model, scene = smf.ols("mpg ~ wt + hp", cars).fit(), figure.root.locator(".scene")
    figure.root.get_by_role("combobox").select_option("Maserati Bora")
    figure.shows("On the plane (mpg)", model.fittedvalues["Maserati Bora"])
    figure.shows("Residual (mpg)", model.resid["Maserati Bora"])
    plane = pd.DataFrame({name: np.ravel(grid) for name, grid in figure.data["plane"].items()})
    assert plane["mpg"].to_numpy() == pytest.approx(model.predict(plane).to_numpy(), abs=1e-3)

    def eye():
        """The direction of the camera, in the data's units."""
        layout = scene.evaluate("node => node.layout.scene")
        return [layout["camera"]["eye"][a] * np.ptp(layout[f"{a}axis"]["range"]) for a in "xyz"]

    first = eye()
    figure.drag(scene, 60, 0, by)
    turned = eye()
    assert turned[0] != first[0]
    figure.slider("Tilt").press("ArrowRight")
    assert eye()[2] > turned[2]
    figure.click("Edge on")
    wt, hp, mpg = eye()
    assert mpg == 0
    assert model.params["wt"] * wt == pytest.approx(-model.params["hp"] * hp, rel=0.03)

    light = scene.evaluate("node => node.layout.font.color")
    figure.page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    assert scene.evaluate("node => node.layout.font.color") != light


@pytest.mark.parametrize("by", ["mouse", "touch"])
def test_leverage_matches_statsmodels_wherever_the_point_goes(open_figure, by):
    figure = open_figure("leverage", by)
    handle = figure.slider("Extra point")

    def checked_point():
        time, spend = figure.numbers("Extra point")
        model = fit(np.append(X, time), np.append(Y, spend))
        influence = model.get_influence()
        figure.shows("Its leverage", influence.hat_matrix_diag[-1])
        figure.shows("Its Cook's distance", influence.cooks_distance[0][-1])
        figure.shows("Its residual ($)", model.resid[-1])
        figure.shows("Slope with it", model.params[1])
        figure.shows("Slope without it", fit(X, Y).params[1])
        return [time, spend]

    start = checked_point()
    figure.drag(handle, -60, 90, by)
    time, spend = checked_point()
    assert time < start[0] and spend < start[1]
    handle.press("ArrowRight")
    handle.press("Shift+ArrowUp")
    assert checked_point() == [time + 1, spend + 10]
    figure.drag(handle, -250, 200, by)
    assert checked_point() == [0, 0], "the point stops at the axes"
    for name, place in figure.data["places"].items():
        figure.click(name)
        assert checked_point() == place


def test_polynomial_errors_match_a_fit_on_powers_of_x(open_figure):
    figure = open_figure("polynomial")
    degree, held_out = figure.slider("Degree"), figure.data["heldOut"]

    def check(sample):
        columns, training = int(degree.input_value()) + 1, figure.data["samples"][sample]
        model = sm.OLS(training["y"], np.vander(training["x"], columns)).fit()
        misses = held_out["y"] - model.predict(np.vander(held_out["x"], columns))
        figure.shows("Training error", np.sqrt(np.mean(model.resid**2)))
        figure.shows("Held-out error", np.sqrt(np.mean(misses**2)))
        return np.mean(misses**2)

    degree.click()
    middling = check(0)
    degree.press("End")
    assert check(0) > middling
    figure.click("New training sample")
    check(1)
    degree.press("Home")
    check(1)


@pytest.mark.parametrize(("scaling", "x"), [("Raw", X), ("Standardised", (X - X.mean()) / X.std())])
def test_gradient_descent_matches_the_closed_form(open_figure, scaling, x):
    figure, model = open_figure("gradient-descent"), fit(x, Y)
    figure.root.get_by_role("radio", name=scaling).check()
    size, design = figure.slider("Step size η"), model.model.exog
    hessian = 2 * design.T @ design
    figure.shows("Converges for η below", 2 / np.linalg.norm(hessian, 2))

    def check(steps):
        # Each step multiplies the gap to the minimum by I − ηH.
        shrink = np.eye(2) - float(size.get_attribute("aria-valuetext")) * hessian
        line = model.params - np.linalg.matrix_power(shrink, steps) @ model.params
        figure.shows("Steps taken", steps)
        figure.shows("Intercept ($)", line[0])
        figure.shows("SSE", np.sum((Y - design @ line) ** 2))

    figure.click("Start again")
    check(0)
    figure.click("1 step", times=2)
    check(2)
    size.press("ArrowLeft")
    check(2)
    figure.click("10 steps")
    figure.click("1,000 steps")
    check(1012)
    size.press("End")
    assert "diverging" in figure.text("SSE")
    assert "stopped" in figure.text("Steps taken")
