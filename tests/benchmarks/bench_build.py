"""Our build beside the peers', on one workload. Name builders to measure only those."""

import sys
import tempfile
from pathlib import Path

from benchmarks.timing import (
    ENVIRONMENT,
    command,
    edit,
    median_of,
    print_table,
    time_build,
    time_edit,
)
from benchmarks.workload import OURS, PEERS
from build.processes import serving

PAGES = 20


def measure(builder):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "project")
        builder.write(folder, PAGES)
        page = folder / f"docs/p7{builder.suffix}"
        html = folder / "site/p7/index.html"

        def rebuild(marker):
            new = edit(page, marker)
            seconds = time_build(builder.program, folder)
            assert all(text in html.read_text("utf-8") for text in (new, "(53940, 10)"))
            return seconds

        colds = 1 if builder.suffix == ".ipynb" else 5
        times = {
            "Cold build": median_of(colds, lambda: time_build(builder.program, folder, cold=True)),
            "Build after a prose edit": median_of(5, lambda: rebuild("PROSE")),
            "Build after a code edit": median_of(5, lambda: rebuild("CODE")),
        }
        serve = command(builder.program, "serve")
        with serving(serve, folder, Path(name, "log"), env=ENVIRONMENT) as (_, url):
            for marker in ("PROSE", "CODE"):
                times[f"Save to page in serve, {marker.lower()}"] = median_of(
                    5, lambda marker=marker: time_edit(page, marker, f"{url}p7/"), pause=1.0
                )
        print(f"{builder.name}: a page's HTML is {html.stat().st_size / 1000:.0f} kB", flush=True)
        return times


def main():
    peers = [peer for peer in PEERS if any(name in peer.name for name in sys.argv[1:] or [""])]
    ours, theirs = measure(OURS), [measure(peer) for peer in peers]
    print_table(
        ["Seconds (our speed-up)", OURS.name, *(peer.name for peer in peers)],
        [
            [task, f"{seconds:.2f}", *(f"{t[task]:.2f} ({t[task] / seconds:.1f}×)" for t in theirs)]
            for task, seconds in ours.items()
        ],
    )


if __name__ == "__main__":
    main()
