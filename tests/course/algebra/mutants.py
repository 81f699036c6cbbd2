"""The slips that a writer makes, one at a time."""

_SLIPS = {"+": ("-",), "-": ("+",), r"\hat": (), r"\sqrt": (), r"\top": ("1",)}
_FACTORS = ("2", "4", "n", "p", "c", r"\eta")


def mutants(tokens):
    """Each sign flipped, each square cubed, and each hat, root, transpose and factor dropped."""
    for place, token in enumerate(tokens):
        before = tokens[place - 1] if place else ","
        if token == "-" and before in (",", "=", "(", "{", "&", r"\\"):
            slip = ()
        elif token in _SLIPS:
            slip = _SLIPS[token]
        elif token == "2" and before == "^":
            slip = ("3",)
        elif token in _FACTORS and before not in ("_", "^"):
            slip = ("1",)
        else:
            continue
        yield (*tokens[:place], *slip, *tokens[place + 1 :])
