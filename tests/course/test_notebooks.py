"""Each page's notebook, run in a real kernel outside the checkout."""

import json
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from support import PAGES, ROOT, read_html, read_page

from coursebuild.page import Cell


def offers_notebook(path):
    opted_out = "\nnotebook: false\n" in (ROOT / path).read_text("utf-8")
    return bool(read_page(path).steps) and not opted_out


def right_answers(page):
    """A cell for each choice and code exercise, which answers it rightly."""
    for exercise in page.exercises:
        if exercise.task:
            yield f"%%exercise {exercise.id}\n{exercise.task.solution.source}"
        elif exercise.kind == "choice":
            letter = "abcdefgh"[[option.correct for option in exercise.options].index(True)]
            yield f'check_answer("{exercise.id}", "{letter}")'


def printed(cell):
    return "".join(output.get("text", "") for output in cell.outputs)


def results(cell):
    """What it printed, line by line, and the text of its last expression."""
    yield from (line for line in printed(cell).splitlines() if not re.match("Date:|Time:", line))
    for output in cell.outputs:
        if output.output_type == "execute_result" and "text/html" in output.data:
            soup = BeautifulSoup(output.data["text/html"], "html.parser")
            yield from (row.get_text() for row in soup.select("tr"))
        elif output.output_type == "execute_result" and list(output.data) == ["text/plain"]:
            yield output.data["text/plain"]


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("path", [path for path in PAGES if offers_notebook(path)])
def test_the_notebook_runs_alone_agrees_with_its_page_and_marks_answers(
    path, course_site, tmp_path
):
    file = course_site / path.removeprefix("docs/").replace(".md", ".ipynb")
    assert json.loads(file.read_text("utf-8"))["nbformat"] == 4
    notebook = nbformat.read(file, as_version=4)
    nbformat.validate(notebook)
    assert "pip install" in notebook.cells[0].source
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert not re.findall(
        r"\{python\}|--8<--|^[> ]*(?:!!!|\?\?\?|=== )|\\eqref|\.md[)#]", text, re.M
    )

    page = read_page(path)
    answers = [nbformat.v4.new_code_cell(source) for source in right_answers(page)]
    notebook.cells += answers
    NotebookClient(notebook, timeout=180, resources={"metadata": {"path": tmp_path}}).execute()

    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    assert not [output.text for output in outputs if output.get("name") == "stderr"]
    figures = [block for block in page.blocks if isinstance(block, Cell) and block.alt]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= len(figures)
    on_page = squeezed(read_html(file.with_suffix("") / "index.html").article.get_text())
    for cell in code:
        if not re.match("%%exercise|check_answer", cell.source):
            assert all(shown in on_page for shown in map(squeezed, results(cell))), cell.source
    starters = [c for c in code if c.source.startswith("%%exercise") and c not in answers]
    assert all("Not yet" in printed(cell) for cell in starters)
    assert all(re.search(r"^Right\.", printed(cell), re.M) for cell in answers)
