"""The same pages for each site builder: 8 cells on the diamonds data, 2 figures, 15 formulas."""

import json
from dataclasses import dataclass

from support import write_files

CELLS = [
    """import matplotlib.pyplot as plt
import numpy as np
from coretoolkit import datasets

diamonds = datasets.load("diamonds")
print(diamonds.shape, "page {page}")""",
    "diamonds.head()",
    "diamonds.describe()",
    'diamonds.groupby("cut")["price"].agg(["mean", "median", "size"])',
    """slope, intercept = np.polyfit(diamonds["carat"], diamonds["price"], 1)
print(slope, intercept, "CODE_0")""",
    """fig, ax = plt.subplots()
ax.scatter(diamonds["carat"], diamonds["price"], s=4, alpha=0.1, rasterized=True)
ax.set(xlabel="Carat", ylabel="Price", title="Page {page}")""",
    'diamonds.pivot_table("price", "cut", "color").round()',
    """fig, ax = plt.subplots()
ax.hist(diamonds["price"], bins=30)
ax.set(xlabel="Price", ylabel="Stones", title="Page {page}")""",
]
SENTENCE = (
    "The fitted line summarises how price moves with weight, and the residuals show the rest. "
)
PRINT_FIGURE = """
import io
buffer = io.StringIO()
fig.savefig(buffer, format="svg")
plt.close(fig)
print(buffer.getvalue())"""
MATERIAL = """\
site_name: Workload
theme: {name: material, font: false}
markdown_extensions: [tables, pymdownx.superfences%s]
plugins: [search, %s]
"""
CLIENT_SIDE_MATH = ", {pymdownx.arithmatex: {generic: true}}"


def prose(page, index):
    formula = rf"\hat\beta_{{{index}}} = \frac{{S_{{xy}} + {page}}}{{S_{{xx}}}}"
    display = (
        rf"\[ \sum_{{i=1}}^n (y_i - \bar y)^2 \ge {page * 8 + index} \]" if index else "PROSE_0"
    )
    title = "" if index else f"# Page {page}\n\n"
    return f"{title}## Step {index}\n\n{SENTENCE * 4}\\({formula}\\)\n\n{display}\n"


def our_cell(code):
    alt = "#| fig-alt: Diamond prices\n" if code.startswith("fig") else ""
    return f"```python\n{alt}{code}\n```\n"


def exec_cell(code):
    """markdown-exec shows only what is printed."""
    shown = 'result="text"'
    if code.startswith("fig"):
        code, shown = code + PRINT_FIGURE, 'html="on"'
    elif code.startswith("diamonds"):
        code, shown = f"print({code}._repr_html_())", 'html="on"'
    return f'```python exec="on" source="above" session="SESSION" {shown}\n{code}\n```\n'


def markdown_page(write_cell):
    def write(page):
        parts = (
            f"{prose(page, i)}\n{write_cell(c.format(page=page))}" for i, c in enumerate(CELLS)
        )
        return "\n".join(parts).replace("SESSION", f"page{page}")

    return write


def notebook_page(page):
    cells = []
    for index, code in enumerate(CELLS):
        cells.append({"cell_type": "markdown", "source": prose(page, index), "metadata": {}})
        unrun = {"cell_type": "code", "outputs": [], "execution_count": None, "metadata": {}}
        cells.append(unrun | {"source": code.format(page=page)})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}}
    return json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 4})


@dataclass(frozen=True)
class Builder:
    name: str
    program: str
    config: str
    page: object
    suffix: str = ".md"

    def write(self, folder, pages):
        files = {f"docs/p{page}{self.suffix}": self.page(page) for page in range(pages)}
        write_files(folder, files | {"mkdocs.yml": self.config, "docs/index.md": "# Home"})


_EXEC = MATERIAL % (CLIENT_SIDE_MATH, "markdown-exec")
_JUPYTER = MATERIAL % ("", "{mkdocs-jupyter: {execute: true, allow_errors: false}}")
OURS = Builder("coursebuild", "mkdocs", MATERIAL % ("", "coursebuild"), markdown_page(our_cell))
PEERS = [
    Builder("Material + markdown-exec", "mkdocs", _EXEC, markdown_page(exec_cell)),
    Builder("Zensical + markdown-exec", "zensical", _EXEC, markdown_page(exec_cell)),
    Builder("mkdocs-jupyter", "mkdocs", _JUPYTER, notebook_page, ".ipynb"),
]
