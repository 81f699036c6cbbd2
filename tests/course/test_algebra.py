import pytest
from course.algebra import context
from course.algebra.check import false_links, faults, is_claim
from course.algebra.formulas import formulas
from course.algebra.mutants import mutants
from course.algebra.reader import UnreadableError
from course.algebra.tokens import tokenize
from course.algebra.world import NoMeaningError
from support import PAGES, read_page


@pytest.fixture(scope="module")
def course_formulas():
    return [formula for path in PAGES for formula in formulas(read_page(path))]


@pytest.mark.parametrize("path", PAGES)
def test_every_formula_is_true(path):
    found = [fault for formula in formulas(read_page(path)) for fault in faults(formula)]
    assert not found, "See docs/contributing/algebra.md:\n" + "\n".join(found)


def test_the_context_has_no_stale_entry(course_formulas):
    written = {formula.tokens for formula in course_formulas}
    stale = [page for page in context.SETTINGS if f"docs/{page}" not in PAGES]
    stale += [tex for tex in context.NOT_IDENTITIES if tokenize(tex) not in written]
    for start in context.OWN_SETTING | context.REARRANGEMENTS:
        if not any(formula.begins(start) for formula in course_formulas):
            stale.append(start)
    assert not stale, "No page has these any more: update tests/course/algebra/context.py"


def test_slips_in_the_displayed_formulas_are_caught(course_formulas):
    """A few mutants are still true: with either mean added, the sum for Sxy is the same."""
    caught, survivors = 0, []
    for formula in course_formulas:
        if not formula.display or faults(formula) or not is_claim(formula):
            continue
        for mutant in mutants(formula.tokens):
            try:
                wrong = false_links(formula, mutant)
            except (UnreadableError, NoMeaningError):
                continue  # refused, which says nothing about the algebra
            caught += bool(wrong)
            if not wrong:
                survivors.append(f"{formula.at}: {' '.join(mutant)}")
    print(f"{caught} mutants are false and {len(survivors)} survive", *survivors, sep="\n")
    assert len(survivors) < 0.03 * caught
