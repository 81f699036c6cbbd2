"""Reading and marking typed numbers, with the modules that the site ships."""

import pytest
from support import ROOT

ASSETS = ROOT / "src/coursebuild/assets"


@pytest.fixture(scope="module")
def call(browser, serve):
    page = browser.new_page()
    page.goto(serve(ASSETS))
    script = """async ([file, name, ...rest]) =>
        (await import(new URL(`exercises/${file}`, location)))[name](...rest)"""
    return lambda *arguments: page.evaluate(script, list(arguments))


@pytest.fixture
def read(call):
    return lambda text: [r["value"] for r in call("numbers.js", "readNumber", text)["readings"]]


@pytest.fixture
def mark(call):
    def marks(text, *values, tolerance=0.01, percent=False, meant=None):
        key = {"values": list(values), "tolerance": tolerance, "percent": percent}
        found = call("marking.js", "markNumber", text, key, meant)
        return [(each["verdict"], pytest.approx(each["value"], abs=0)) for each in found]

    return marks


SPELLINGS = {
    2.92: [
        *["2.92", " 2.92 ", "+2.92", "2,92", "2.920000", "02.92", "2.92.", "= 2.92", "≈2.92"],
        *["$2.92", "$ 2.92", "US$2.92", "2,92 €", "£2.92", "２．９２", "\u200b2.92\u00a0"],
        *[
            "2.92 dollars",
            "$2.92/min",
            "2.92 dollars per minute",
            "2.92mm",
            "2.92°",
            "2.92×",
            "2.92 minutes²",
        ],
    ],
    -2256: ["-2256", "−2256", "–2256", "- 2256", "−$2256", "$-2256", "-2 256", "−2,256.00"],
    1234567.5: ["1,234,567.5", "1.234.567,5", "1\u202f234\u202f567,5", "1’234’567.5"],
    945467: ["945467", "9,45,467", "945 467", "9.45467e5", "945467."],
    1.2e-11: ["1.2e-11", "1.2E−11", "1,2e-11", "1.2 × 10^-11", "1.2x10⁻¹¹", "1.2*10**(-11)"],
    0.125: ["0.125", "0,125", ".125", ",125"],
    0: ["0", "0.000", "0,000"],
}


@pytest.mark.parametrize("value", SPELLINGS)
def test_numbers_are_read_as_people_type_them(read, value):
    assert {text: read(text) for text in SPELLINGS[value]} == {
        text: [value] for text in SPELLINGS[value]
    }


def test_what_is_not_one_number_is_never_guessed_at(read):
    texts = [
        *["", " ", "abc", "-", "$", ".", "NaN", "Infinity", "1e999", "0x10", "--3", "1e", "2²"],
        *["1.2.3", "1,2,3", "12,34.5", "1 2", "2.8 to 3.0", "2.8-3.0", "2.8, 3.0", "1/3", "2+2"],
        *["7.8k", "2 million", "3 thousandths", "5m", "(2,256)", "<0.001", "<b>1</b>"],
    ]
    assert {text: read(text) for text in texts} == {text: [] for text in texts}


def test_three_digits_after_one_mark_have_two_readings(read):
    assert read("7,756") == [7756, 7.756]
    assert read("7.756") == [7.756, 7756]


def test_the_tolerance_includes_its_ends(mark):
    verdicts = [mark(text, 2.92)[0][0] for text in ["2.9099", "2.91", "2.93", "2.9301"]]
    assert verdicts == ["wrong", "right", "right", "wrong"]


def test_whole_and_tiny_values_are_marked_at_their_own_scale(mark):
    assert mark("53940", 53940, tolerance=0) == [("right", 53940)]
    assert mark("53941", 53940, tolerance=0) == [("wrong", 53941)]
    assert mark("1.2e-11", 1.215e-11, tolerance=1e-12) == [("right", 1.2e-11)]
    assert mark("0", 1.215e-11, tolerance=1e-12) == [("wrong", 0)]


def test_near_misses_are_told_apart(mark):
    assert mark("2.14", 2.387, 2.135) == [("known", 2.14)]
    assert mark("2.4", 2.387) == [("rough", 2.4)]
    assert mark("2.40", 2.387) == [("wrong", 2.4)]
    assert mark("5.34", -5.344) == [("sign", 5.34)]


def test_ambiguity_is_raised_only_when_it_decides_the_mark(mark):
    assert mark("7,756", 7756.43, tolerance=1) == [("right", 7756)]
    assert mark("7,900", 7756.43, tolerance=1) == [("wrong", 7900)]
    assert mark("5,344", 5.3445) == [("wrong", 5344), ("right", 5.344)]
    assert mark("5,344", 5.3445, meant=5344) == [("wrong", 5344)]
    assert mark("5,344", 5.3445, meant=5.344) == [("right", 5.344)]


def test_a_question_that_asks_for_a_percentage(mark):
    for text in ["85%", "85", "85 %", "85 per cent", "85,0%"]:
        assert mark(text, 0.849, percent=True) == [("right", 0.85)], text
    assert mark("0.85", 0.849, percent=True) == [("wrong", 0.0085), ("right", 0.85)]
    assert mark("0.85%", 0.849, percent=True) == [("wrong", 0.0085)]


def test_a_percent_sign_in_other_questions(mark):
    assert mark("85%", 0.849) == [("right", 0.85)]
    assert mark("85", 0.849) == [("wrong", 85)]
    assert mark("17.5%", 17.5) == [("right", 17.5)]
    assert mark("0.85%", 0.849) == [("wrong", 0.0085), ("right", 0.85)]


def test_a_value_is_written_back_without_rounding_noise(call):
    assert call("numbers.js", "writeNumber", 0.07, True) == "7%"
    assert call("numbers.js", "writeNumber", -2256, False) == "−2256"
