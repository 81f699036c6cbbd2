"""Cuts a formula into tokens, and lays an `aligned` block out as one line of statements."""

import re
from functools import cache

VALUE = r"\value"  # stands for an inline value
RELATIONS = ("=", r"\approx")
_TOKEN = re.compile(
    r"\\(?:begin|end|mathrm|operatorname|text)\{[^{}]*\}|\\[a-zA-Z]+|\\.|(?<=[_^])\d|\d+(?:\.\d+)?|\S"
)
_LOOKS = re.compile(r"\\(left|right|[bB]igg?[lr]?|displaystyle|[,;! ]|(begin|end)\{aligned\})")
_SPACES = (r"\quad", r"\qquad")
_SPELLINGS = {r"\dfrac": r"\frac", r"\tfrac": r"\frac", r"\times": r"\cdot", r"\lvert": "|"}
_SPELLINGS |= {r"\rvert": "|", r"\boldsymbol": r"\mathbf", "[": "(", "]": ")"}


@cache
def tokenize(tex):
    """A comma separates statements, whether the page used one, a wide space or a new row."""
    raw = [_SPELLINGS.get(t, t) for t in _TOKEN.findall(tex) if not _LOOKS.fullmatch(t)]
    tokens, in_matrix = [], False
    for place, token in enumerate(raw):
        in_matrix = token == r"\begin{bmatrix}" or (in_matrix and token != r"\end{bmatrix}")
        if in_matrix or token not in (r"\\", "&", ".", *_SPACES):
            tokens.append(token)
        elif token != "&":
            following = next((t for t in raw[place + 1 :] if t not in ("&", *_SPACES)), ",")
            runs_on = following in (*RELATIONS, "+", "-", r"\cdot", ",")
            if not runs_on and tokens[-1:] != [","]:
                tokens.append(",")
    return tuple(tokens[:-1] if tokens[-1:] == [","] else tokens)


def split(tokens, separators):
    """The pieces between those separators that stand outside every bracket."""
    pieces, depth = [[]], 0
    for token in tokens:
        depth += (token in ("(", "{")) - (token in (")", "}"))
        if depth == 0 and token in separators:
            pieces.append([])
        else:
            pieces[-1].append(token)
    return [tuple(piece) for piece in pieces]
