"""The slide decks, as an instructor presents them and as a student reads and prints them."""

import re

import pytest
from browser.chromium import serious_axe_findings
from support import ROOT

DECKS = sorted(path.stem for path in (ROOT / "docs/slides").glob("*.md"))
PROJECTOR = {"width": 1280, "height": 720}
PHONE = {"width": 375, "height": 700}

# The parts of the current slide that leave it, scroll, or are pictures that have not loaded.
MISFITS = """() => {
  const slide = document.querySelector("section.present");
  const edge = slide.getBoundingClientRect();
  return [...slide.querySelectorAll(":not(mjx-container *)")].filter((part) => {
    const box = part.getBoundingClientRect();
    const outside = box.left < edge.left || box.right > edge.right || box.bottom > edge.bottom - 24;
    const { overflowX, overflowY } = getComputedStyle(part);
    const scrolls = (overflowX === "auto" && part.scrollWidth > part.clientWidth + 1) ||
      (overflowY === "auto" && part.scrollHeight > part.clientHeight + 1);
    return (box.width > 0 && (outside || scrolls)) || part.naturalWidth === 0;
  }).map((part) => `${slide.querySelector("h1, h2").innerText}: ${part.tagName}`);
}"""


def slide_count(deck):
    source = (ROOT / f"docs/slides/{deck}.md").read_text("utf-8")
    return len(re.findall(r"^##? ", source, re.MULTILINE))


@pytest.fixture
def present(new_page, course_url):
    def open_deck(deck, **options):
        page = new_page(viewport=PROJECTOR, **options)
        page.goto(f"{course_url}slides/{deck}/")
        page.wait_for_selector(".reveal.ready")
        return page

    return open_deck


def visit_every_slide(page):
    """Presses the arrow key, and yields once each slide is fully revealed."""
    for number in range(page.locator(".slides > section").count()):
        page.wait_for_selector(f".slides > section:nth-child({number + 1}).present")
        for _ in range(page.locator(".present .fragment").count()):
            page.keyboard.press("ArrowRight")
        yield
        page.keyboard.press("ArrowRight")


def test_every_lecture_and_the_case_study_has_a_deck():
    lectures = [folder.name for folder in (ROOT / "docs").glob("lecture-*")]
    assert sorted([*lectures, "fuel-economy"]) == DECKS


@pytest.mark.parametrize("deck", DECKS)
def test_everything_fits_on_its_slide(present, deck):
    page = present(deck)
    misfits = [page.evaluate(MISFITS) for _ in visit_every_slide(page)]
    assert misfits == [[]] * slide_count(deck)


@pytest.mark.parametrize(
    "extra", ["<p>A line</p>" * 20, f"<div class=highlight><pre>{'x' * 200}</pre></div>"]
)
def test_too_much_on_a_slide_is_noticed(present, extra):
    page = present("lecture-1")
    page.locator(".present").first.evaluate("(slide, html) => slide.innerHTML += html", extra)
    assert page.evaluate(MISFITS)


def test_an_answer_waits_for_a_key_press(present):
    page = present("lecture-1")
    answer = page.locator("section.present .answer")
    for _ in range(slide_count("lecture-1")):
        if answer.count():
            break
        page.keyboard.press("ArrowRight")
    assert answer.count() == 1 and not answer.is_visible()
    page.keyboard.press("ArrowRight")
    answer.wait_for(state="visible")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_presentation_is_accessible_in_either_scheme(present, scheme):
    page = present("fuel-economy", color_scheme=scheme)
    page.add_style_tag(content=".fragment { transition: none !important }")
    inverted = page.locator("img").first.evaluate("img => getComputedStyle(img).filter != 'none'")
    assert inverted == (scheme == "dark")
    assert [found for _ in visit_every_slide(page) for found in serious_axe_findings(page)] == []


@pytest.mark.parametrize("deck", DECKS)
def test_a_phone_gets_an_accessible_page_that_scrolls_only_down(new_page, course_url, deck):
    page = new_page(viewport=PHONE, color_scheme="dark")
    page.goto(f"{course_url}slides/{deck}/")
    assert page.locator("section:visible").count() == slide_count(deck)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert serious_axe_findings(page) == []


def test_without_javascript_a_deck_is_a_page_that_leads_back(new_page, course_url):
    page = new_page(viewport=PROJECTOR, java_script_enabled=False)
    page.goto(f"{course_url}slides/lecture-2/")
    assert page.locator("section:visible").count() == slide_count("lecture-2")
    assert page.locator(".answer").first.is_visible()
    assert page.locator("nav a").evaluate("link => link.href") == course_url


@pytest.mark.parametrize("deck", DECKS)
def test_a_deck_prints_one_slide_a_page(present, deck):
    pdf = present(deck).pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == slide_count(deck)
