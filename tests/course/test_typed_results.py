import pytest
from course.typed_results import typed_results
from support import TEACHING_PAGES, read_page

from coursebuild.reading.parse import parse_page


@pytest.mark.parametrize("path", TEACHING_PAGES)
def test_no_result_is_typed(path):
    found = [f"{at}: {text}" for at, text in typed_results(read_page(path))]
    assert not found, "Compute these with inline values:\n" + "\n".join(found)


def found_in(tmp_path, text):
    (tmp_path / "page.md").write_text(text, encoding="utf-8")
    return [(at.line, number) for at, number in typed_results(parse_page(tmp_path, "page.md", {}))]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("The slope is 2.92.", "2.92"),
        ("It costs $7,756 more.", "7,756"),
        ("It costs $1801 more.", "1801"),
        ("There are 32 cars.", "32"),
        ("It explains 85% of it.", "85%"),
        ("A p-value of 1.2e-11.", "1.2e-11"),
        ("A correlation of .87.", ".87"),
        (r"So \(R^2 = 0.997\).", "0.997"),
        (r"So \(R^2\approx0.997\).", "0.997"),
        (r"So \(n = 53{,}940\).", "53,940"),
        ("| slope | −5.34 |", "5.34"),
    ],
)
def test_a_typed_result_is_found(tmp_path, text, number):
    assert found_in(tmp_path, f"# Title\n\n{text}\n") == [(3, number)]


def test_a_caption_is_prose_and_a_comment_gives_nothing(tmp_path):
    assert found_in(tmp_path, "```python\n#| fig-cap: Slope 2.92\n# 2.92\n```") == [(2, "2.92")]


def test_constants_years_givens_and_code_are_left_alone(tmp_path):
    text = (
        "*A Journal* 37, 391–411. "
        "At the 0.05 level, a 95% interval from 1974, in units of 1,000 lb, over 22 minutes, "
        r"\(4n S_{xx}\), `round(2.92)`, `{python} 1 / 3:.3f`, Python 3.11, [a link](a-17.md)."
        "\n\n```python\nminutes = 22\n```\n"
    )
    assert found_in(tmp_path, text) == []
