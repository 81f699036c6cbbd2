from contextlib import ExitStack

import pytest
from browser.chromium import CHROMIUM, launch, served, watch_for_problems


@pytest.fixture(scope="module")
def browser():
    """One per module, since Playwright holds this thread's event loop while it runs."""
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    with launch() as instance:
        yield instance


@pytest.fixture(scope="session")
def serve():
    """Takes a site's folder, and gives its address under a sub-path."""
    with ExitStack() as stack:
        yield lambda site: stack.enter_context(served(site))


@pytest.fixture(scope="session")
def course_url(serve, course_site):
    return serve(course_site)


@pytest.fixture
def new_page(browser):
    """Opens a tab in a fresh profile. The test fails if `page.problems` is not empty at its end."""
    pages = []

    def open_page(**options):
        context = browser.new_context(**options)
        problems = watch_for_problems(context)
        pages.append(context.new_page())
        pages[-1].problems = problems
        return pages[-1]

    yield open_page
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    assert problems == []
