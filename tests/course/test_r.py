"""Runs each "In R" block in R, and compares its key values with those of the page's Python."""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support import PAGES, ROOT, read_page

from coursebuild.cache import Cache
from coursebuild.errors import Location
from coursebuild.page import Prose, Value
from coursebuild.running.runner import Limits, Runner

R_FILES = sorted((ROOT / "snippets" / "r").glob("*.R"))


@pytest.fixture(scope="module")
def runner():
    runner = Runner(ROOT, Limits(), Cache(None), "")
    yield runner
    runner.close()


def values_in_r(file, tmp_path):
    if not shutil.which("Rscript"):
        pytest.skip("R is not installed")
    report = tmp_path / "values.tsv"
    command = ["Rscript", Path(__file__).with_name("run_snippet.R"), file, report]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    rows = [line.split("\t") for line in report.read_text(encoding="utf-8").splitlines()]
    return [(source, float(limit), list(map(float, values))) for source, limit, *values in rows]


def values_in_python(runner, path, expressions):
    page = read_page(path)
    flatten = "__import__('numpy').ravel({}).astype(float).tolist()"
    values = [Value(flatten.format(source), Location(source, 1)) for source in expressions]
    results = runner.results(replace(page, blocks=(*page.blocks, Prose(tuple(values), ()))), {})
    return [json.loads(results[value][0].content) for value in values]


@pytest.mark.parametrize("file", R_FILES, ids=lambda file: f"{file.stem}.md")
def test_r_agrees_with_python(file, runner, tmp_path):
    include = f"snippets/r/{file.name}:"
    (path,) = [p for p in PAGES if include in (ROOT / p).read_text("utf-8") and file.stem in p]
    from_r = values_in_r(file, tmp_path)
    assert from_r, "list the key values with same_as_python"
    from_python = values_in_python(runner, path, [source for source, _, _ in from_r])
    for (source, tolerance, expected), actual in zip(from_r, from_python, strict=True):
        assert len(actual) == len(expected), source
        np.testing.assert_allclose(actual, expected, rtol=tolerance, err_msg=source)
