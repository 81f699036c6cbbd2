"""The real course's edit loop, growth with the number of pages, and what many edits leave."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

import psutil
from benchmarks.timing import command, edit, median_of, print_table, time_build, time_edit
from benchmarks.workload import OURS
from browser.chromium import CHROMIUM, first_visit_bytes, launch, served
from build.processes import serving
from support import ARTICLES, ROOT

LESSON = "lecture-2/uncertainty"
SERVE = command("mkdocs", "serve")


def held_by(process):
    """Megabytes in memory, shared pages counted once, and the number of processes."""
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
    memory = (member.memory_full_info() for member in family)
    return f"{sum(getattr(m, 'pss', m.uss) for m in memory) / 1e6:.0f} MB", len(family)


def real_course(scratch):
    folder = scratch / "course"
    for name in ("docs", "overrides", "snippets", "src/coretoolkit"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "mkdocs.yml", folder)
    page = folder / f"docs/{LESSON}.md"
    page.write_text(page.read_text("utf-8") + '\nPROSE_0\n\n```python\n"CODE_0"\n```\n', "utf-8")
    cold = median_of(3, lambda: time_build("mkdocs", folder, cold=True))
    rows = [["Cold build", cold]]
    rows.append(
        [
            "Build after a prose edit",
            median_of(3, lambda: edit(page, "PROSE") and time_build("mkdocs", folder)),
        ]
    )
    with serving(SERVE, folder, scratch / "log") as (process, site):
        url = f"{site}{LESSON}/"
        time.sleep(5)
        for marker in ("PROSE", "CODE"):
            seconds = median_of(5, lambda marker=marker: time_edit(page, marker, url), pause=0.5)
            rows.append([f"Save to page in serve, {marker.lower()}", seconds])
        held = [[10, *held_by(process)]]
        for done in (60, 110):
            for number in range(50):
                time_edit(page, "CODE" if number % 2 else "PROSE", url)
            held.append([done, *held_by(process)])
    print_table(
        ["The real course", "Seconds", "Against a cold build"],
        [[task, f"{seconds:.2f}", f"{cold / seconds:.0f}×"] for task, seconds in rows],
    )
    print_table(["Edits under serve", "Memory", "Processes"], held)
    page_weights(folder / "site")


def page_weights(site):
    if not CHROMIUM:
        print("Page weights need Chromium on PATH.\n")
        return
    with launch() as browser, served(site) as url:
        weights = [first_visit_bytes(browser.new_page(), url + page) / 1000 for page in ARTICLES]
    figures = [f"{measure(weights):.0f} kB" for measure in (min, statistics.median, max)]
    print_table(["First visit", "Lightest", "Median", "Heaviest"], [["Gzipped", *figures]])


def growth(scratch):
    rows = []
    for pages in (20, 200):
        folder = scratch / str(pages)
        OURS.write(folder, pages)
        times = [time_build("mkdocs", folder, cold=True), time_build("mkdocs", folder)]
        with serving(SERVE, folder, scratch / "log") as (process, site):
            page, url = folder / "docs/p7.md", f"{site}p7/"
            times.append(median_of(5, lambda p=page, u=url: time_edit(p, "PROSE", u), pause=1.0))
            rows.append([pages, *(f"{seconds:.2f} s" for seconds in times), held_by(process)[0]])
    print_table(["Pages", "Cold build", "Cached build", "Prose edit in serve", "Memory"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        real_course(Path(name))
        growth(Path(name))
