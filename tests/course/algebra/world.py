"""One data set and one model, in which each symbol has a value."""

import sympy as sp


class NoMeaningError(Exception):
    pass


class World:
    """A meaning is a value, or a function of the world that is called once, when needed."""

    def __init__(self, meanings):
        self.meanings, self._values, self._variants = meanings, {}, {}

    def __getitem__(self, name):
        if name not in self.meanings:
            raise NoMeaningError(f"'{name}' has no meaning")
        if name not in self._values:
            meaning = self.meanings[name]
            is_value = isinstance(meaning, sp.Basic) or not callable(meaning)
            self._values[name] = meaning if is_value else meaning(self)
        return self._values[name]

    def given(self, values):
        """The same world with these values changed, and all that follows from them."""
        key = tuple(values.items())
        if key not in self._variants:
            self._variants[key] = World(self.meanings | values)
        return self._variants[key]

    def moment(self, kind, *quantities):
        """E, Var, Cov or se of functions of the world, over independent errors of mean zero."""
        errors = sp.symbols(f"error:{self['n'] + 1}", real=True)
        random = self.given(
            {"varepsilon_0": errors[0], "varepsilon_i": sp.ImmutableMatrix(errors[1:])}
        )
        sigma = "hat sigma" if kind == "se" else "sigma"
        variances = [spread**2 for spread in (self[sigma], *self[f"{sigma}_i"])]

        def mean(quantity):
            polynomial = sp.Poly(quantity, *errors)
            if polynomial.total_degree() > 2:
                raise NoMeaningError("the model fixes only the errors' means and variances")
            squares = (polynomial.coeff_monomial(error**2) for error in errors)
            return polynomial.coeff_monomial(1) + sum(map(sp.Mul, squares, variances))

        columns = [sp.Matrix([quantity(random)]) for quantity in quantities]
        if kind == "E":
            return columns[0].applyfunc(mean)
        centred = [column - column.applyfunc(mean) for column in columns]
        covariance = (centred[0] * centred[-1].T).applyfunc(mean)
        return covariance.applyfunc(sp.sqrt) if kind == "se" else covariance
