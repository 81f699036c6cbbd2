import subprocess
import sys

from build.project import cell
from support import commit_everything, write_files


def test_a_library_change_is_reported_by_the_pages_that_it_changes(tmp_path):
    pages = {"docs/a.md": cell("from helper import x") + "`{python} x`", "docs/b.md": cell("1")}
    write_files(tmp_path, pages | {"helper.py": "x = 1"})
    commit_everything(tmp_path)
    write_files(tmp_path, {"helper.py": "x = 2", "docs/b.md": "New prose\n\n" + cell("1")})
    command = [sys.executable, "-m", "coursebuild.changes", "HEAD"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == (
        "## Results changed on 1 of 2 pages\n\n"
        "```diff\n@@ docs/a.md @@\n-{python} x = 1\n+{python} x = 2\n```\n"
    )
