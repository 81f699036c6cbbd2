"""Every page of the real course, as a reader meets it under a sub-path."""

import re
import statistics
from urllib.parse import urldefrag, urljoin

import pytest
from browser.chromium import first_visit_bytes, serious_axe_findings
from playwright.sync_api import expect
from support import ADDRESSES, ARTICLES, read_html

PHONE = {"width": 375, "height": 800}
UNFOLD = "document.querySelectorAll('article details').forEach((fold) => fold.open = true)"
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("pre, code, script, textarea").forEach((node) => node.remove());
    return article.textContent + document.title + document.querySelector("nav.md-nav").textContent;
}"""


def show_everything(page):
    page.evaluate(UNFOLD)
    page.evaluate("document.querySelectorAll('img').forEach((image) => image.loading = 'eager')")
    for figure in page.locator("figure.interactive").all():
        figure.scroll_into_view_if_needed()
        expect(figure.locator(".interactive-stage > *").first).to_be_attached()
    page.wait_for_function("[...document.images].every((image) => image.naturalWidth)")
    page.evaluate("scrollTo(0, 0)")


@pytest.mark.parametrize("address", ARTICLES)
def test_the_page_is_sound_on_a_desktop_and_on_a_phone_in_the_dark(new_page, course_url, address):
    for options in ({"color_scheme": "light"}, {"color_scheme": "dark", "viewport": PHONE}):
        page = new_page(reduced_motion="reduce", **options)
        page.goto(course_url + address)
        show_everything(page)
        assert not re.findall(
            r"\\[a-zA-Z(\[]\w*|\{python\}|--8<--|[\ue000\ue001]", page.evaluate(PROSE)
        )
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert serious_axe_findings(page) == []


def test_every_link_and_anchor_leads_somewhere(course_site):
    base = "http://site/sub/"
    pages = {
        base + address: read_html(course_site / address / "index.html") for address in ADDRESSES
    }
    anchors = {url: {tag["id"] for tag in soup.select("[id]")} for url, soup in pages.items()}
    broken = []
    for url, soup in pages.items():
        for link in soup.select("[href], [src]"):
            written = link.get("href") or link["src"]
            target, anchor = urldefrag(urljoin(url, written))
            if target in pages:
                works = not anchor or anchor in anchors[target]
            else:
                is_file = target.startswith(base) and (course_site / target[len(base) :]).is_file()
                works = is_file or (link.name == "a" and target.startswith("https://"))
            if not works:
                broken.append((url, written))
    assert broken == []


def test_the_median_first_visit_is_light(new_page, course_url):
    weights = [first_visit_bytes(new_page(), course_url + address) for address in ARTICLES]
    assert statistics.median(weights) < 340_000


@pytest.mark.parametrize(
    ("words", "lesson"),
    [
        ("standard error", "lecture-2/uncertainty/"),
        ("p-value", "lecture-2/uncertainty/"),
        ("R squared", "lecture-2/goodness-of-fit/"),
        ("groupby", "lecture-3/verbs/"),
    ],
)
def test_search_finds_the_lesson_among_the_first_three(new_page, course_url, words, lesson):
    page = new_page()
    page.goto(f"{course_url}?q={words}")
    results = page.locator(".md-search-result__item > a:first-child")
    expect(results.nth(2)).to_be_attached(timeout=30_000)
    first = [link.get_attribute("href") for link in results.all()[:3]]
    assert any(lesson in link for link in first), first


def test_formulas_reach_the_accessibility_tree_and_need_no_javascript(new_page, course_url):
    page = new_page(java_script_enabled=False)
    page.goto(course_url + "lecture-2/derivation/")
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    spoken = sum(node.get("role", {}).get("value") in ("math", "MathMLMath") for node in nodes)
    assert spoken >= page.locator("mjx-container:visible").count() > 50


def test_the_theme_search_folds_and_copying_work_by_keyboard(new_page, course_url):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(course_url + "lecture-1/first-model/")
    page.locator("[data-md-component=palette] input").first.focus()
    page.keyboard.press("ArrowDown")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    page.locator("details.r > summary").press("Enter")
    expect(page.locator("details.r code").first).to_be_visible()
    page.locator(".highlight button").first.press("Enter")
    code = page.locator(".highlight code").first.inner_text()
    assert page.evaluate("navigator.clipboard.readText()").strip() == code.strip()
    page.keyboard.press("/")
    page.keyboard.type("groupby")
    expect(page.locator(".md-search-result__item").first).to_be_visible(timeout=30_000)


def test_the_menu_opens_by_keyboard_on_a_phone(new_page, course_url):
    page = new_page(viewport=PHONE)
    page.goto(course_url)
    page.locator(".md-header [for=__drawer]").press("Enter")
    expect(page.locator(".md-sidebar--primary")).to_be_in_viewport()


def test_a_lesson_prints_its_figures_and_no_controls(new_page, course_url):
    page = new_page(color_scheme="dark")
    page.goto(course_url + "lecture-1/loss/")
    show_everything(page)
    page.emulate_media(media="print")
    expect(page.locator(".interactive img")).to_be_visible()
    expect(page.locator(".interactive img")).to_have_css("filter", "none")
    expect(
        page.locator("button:visible, .md-sidebar:visible, .page-tools a:visible")
    ).to_have_count(0)
