"""Serves a built site under a sub-path, and drives the Chromium on PATH."""

import gzip
import shutil
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import sync_playwright

from coursebuild.vendor import javascript_home

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
SUB_PATH = "/some/sub-path"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def launch():
    with sync_playwright() as playwright:
        flags = [*QUIET, "--disable-quic", "--no-first-run", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


@contextmanager
def served(site):
    """Yields the site's address, which ends in a slash."""

    class Handler(SimpleHTTPRequestHandler):
        # Like the plainest static servers, it knows none of the newer file types.
        extensions_map = dict.fromkeys([".mjs", ".wasm", ".woff2"], "application/octet-stream")

        def __init__(self, *arguments):
            super().__init__(*arguments, directory=site)

        def translate_path(self, path):
            inside = path.startswith(f"{SUB_PATH}/")
            return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/outside")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # a closed tab drops its connections
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}/"
        server.shutdown()


def watch_for_problems(context):
    """A list that collects console errors, failed requests and requests to other hosts."""
    problems = []

    def note_foreign(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            problems.append(f"another host: {request.url}")

    context.on("request", note_foreign)
    context.on("weberror", lambda error: problems.append(str(error.error)))
    context.on("console", lambda line: line.type == "error" and problems.append(line.text))
    context.on("response", lambda r: r.status >= 400 and problems.append(f"{r.status} {r.url}"))
    return problems


def serious_axe_findings(page, selector="html"):
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=javascript_home() / "node_modules/axe-core/axe.min.js")
    run = "selector => axe.run(selector, {resultTypes: ['violations']})"
    return [
        f"{finding['id']}: {node['target']} {node['failureSummary']}"
        for finding in page.evaluate(run, selector)["violations"]
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"]
    ]


def first_visit_bytes(page, url):
    """All that a visit loads, gzipped, down to the last figure; the search index aside."""
    bodies = {}

    def keep(route):
        response = route.fetch()
        bodies[route.request.url] = response.body()
        route.fulfill(response=response)

    page.route(lambda address: "search_index" not in address, keep)
    page.goto(url)
    for figure in page.locator("figure:visible").all():
        figure.scroll_into_view_if_needed()
        page.evaluate("new Promise(requestAnimationFrame)")
    page.wait_for_load_state("networkidle")
    page.unroute_all(behavior="wait")
    page.goto("about:blank")
    return sum(len(gzip.compress(body, 6)) for body in bodies.values())
