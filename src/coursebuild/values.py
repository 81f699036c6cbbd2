"""Inline values as they read in prose, in TeX and as the answer to an exercise."""

import re
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from coursebuild.errors import PageError
from coursebuild.page import Exercise, Math, Option, Prose, Value
from coursebuild.running.runner import Results


def text_of(prose: Prose, results: Results) -> str:
    """For places that take no markup, such as alt text."""
    return "".join(
        part if isinstance(part, str) else results[part][0].content
        for outer in prose.parts
        for part in (outer.parts if isinstance(outer, Math) else [outer])
        if isinstance(part, str | Value)
    )


def tex_of(math: Math, results: Results) -> str:
    parts = (part if isinstance(part, str) else _tex(part, results) for part in math.parts)
    return re.sub(r"\n\s*", "\n", "".join(parts)).strip()


def _tex(value: Value, results: Results) -> str:
    (output,) = results[value]
    if output.number is None:
        return output.content
    tex = output.content.replace(",", "{,}").replace("%", r"\%")
    return re.sub(r"[eE]([-+]\d+)", lambda power: rf"\times 10^{{{int(power[1])}}}", tex)


@dataclass(frozen=True)
class Answers:
    """The values of a number exercise's options, in their order."""

    values: tuple[float, ...]
    tolerance: float
    percent: bool


def answers_of(exercise: Exercise, results: Results) -> Answers:
    values = {option: _number(option, results) for option in exercise.options}
    right = next(option for option in exercise.options if option.correct)
    shown = text_of(right.text, results).strip()
    percent = shown.endswith("%")
    try:
        digits = Decimal(shown.removesuffix("%").replace(",", "")).as_tuple()
    except InvalidOperation:
        raise PageError(exercise.at, f"the right value reads {shown!r}, not a number") from None
    rounded = re.search(r":[^:\]]*[efg%]$", _value(right).source)
    if not rounded and not values[right].is_integer():
        raise PageError(exercise.at, "give the right value a format, such as :.2f")
    tolerance = 10.0 ** (int(digits.exponent) - 2 * percent) if rounded else 0.0
    for option, value in values.items():
        if not option.correct and abs(value - values[right]) <= 2 * tolerance:
            message = (
                f"this wrong value is too close to the right one, {shown}; ask for more digits"
            )
            raise PageError(_value(option).at, message)
    return Answers(tuple(values.values()), tolerance, percent)


def _value(option: Option) -> Value:
    return next(part for part in option.text.parts if isinstance(part, Value))


def _number(option: Option, results: Results) -> float:
    (output,) = results[_value(option)]
    if output.number is None:
        raise PageError(_value(option).at, f"{output.content!r} is not a finite number")
    return output.number
