"""Decides whether each link of a formula is true."""

from functools import cache
from itertools import pairwise

import sympy as sp
from course.algebra.evaluate import Evaluator, FreeIndexError, add
from course.algebra.reader import UnreadableError, read
from course.algebra.settings import loosened
from course.algebra.tokens import RELATIONS, VALUE, split
from course.algebra.world import NoMeaningError

DIGITS = 40
DESCRIBED = (r"\text{described}",)
# How Python and sympy refuse a sum or product of things whose shapes do not fit.
MISFITS = (sp.ShapeError, AttributeError, TypeError, ValueError)


def links(tokens):
    """Neighbouring sides of each chain, passing over those that hold inline values.

    A statement with no equals sign is compared with what its setting calls `described`.
    """
    found = []
    for statement in split(tokens, (",",)):
        sides = split(statement, RELATIONS)
        if len(sides) == 1:
            sides.insert(0, DESCRIBED)
        found += pairwise(side for side in sides if VALUE not in side)
    return found


def is_zero(number):
    """Exactly where sympy can tell, and otherwise (roots and logarithms) to forty places."""
    if number.is_Rational or number.free_symbols or number.has(sp.nan, sp.zoo):
        return number == 0
    return bool(abs(number.evalf(DIGITS, maxn=3 * DIGITS)) < sp.Rational(1, 10**DIGITS))


def agree(evaluate, left, right):
    try:
        first, second = evaluate(left), evaluate(right)
        difference = second if first == 0 else first if second == 0 else add(first, -second)
    except FreeIndexError as free:
        (index,) = free.args
        values = evaluate.world[f"range of {index}"]
        return all(agree(evaluate.at(**{index: value}), left, right) for value in values)
    except MISFITS:
        return False
    return all(map(is_zero, sp.Matrix([difference])))


@cache
def holds(link, setting):
    return all(agree(Evaluator(world, {}), *map(read, link)) for world in setting)


def setting_of(formula):
    """The first that has all of the formula's symbols, whether or not the formula is true there."""
    for setting in formula.settings:
        try:
            for link in links(formula.tokens):
                holds(link, setting)
        except NoMeaningError as error:
            missing = error
        else:
            return setting
    raise missing


def false_links(formula, tokens):
    """Of the formula's own tokens, or of a mutant's, in the formula's setting."""
    setting = setting_of(formula)
    return [
        link
        for number, link in enumerate(links(tokens), start=1)
        if not holds(link, setting)
        or (number in formula.rearrangements and not holds(link, loosened(setting)))
    ]


def is_claim(formula):
    """Every display, and each inline equation in known symbols that does not just set a value."""
    if formula.is_listed:
        return False
    if formula.display:
        return True
    sides = split(formula.tokens, ("=",))
    if len(sides) < 2 or VALUE in formula.tokens:
        return False
    try:
        setting_of(formula)
    except (UnreadableError, NoMeaningError):
        return False
    is_number = not any(token[-1].isalpha() or token[-1] == "}" for token in sides[-1])
    return not (is_number and len(sides) == 2 and is_lone_symbol(read(sides[0])))


def is_lone_symbol(tree):
    return tree[0] == "symbol" or (tree[0] == "power" and is_lone_symbol(tree[1]))


def faults(formula):
    try:
        wrong = false_links(formula, formula.tokens) if is_claim(formula) else []
    except (UnreadableError, NoMeaningError) as error:
        return [f"{formula.at}: {error}"]
    return [f"{formula.at}: false: {' '.join(left)}  =  {' '.join(right)}" for left, right in wrong]
