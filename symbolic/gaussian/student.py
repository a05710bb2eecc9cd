"""Student's t distribution, for checking the p values that a paper quotes."""

from fractions import Fraction

from symbolic.errors import InputError
from symbolic.exact import Exact, exact, to_fraction
from symbolic.gaussian.enclosures import ball, number

MAX_DEGREES = 10**7


def p_from_t(t: object, degrees: object) -> Exact:
    """The two-sided p value of a t statistic with that many degrees of freedom, which need not be whole."""
    statistic, freedom = to_fraction(t), to_fraction(degrees)
    if not 0 < freedom <= MAX_DEGREES:
        raise InputError(f"the degrees of freedom must be positive and at most {MAX_DEGREES}, not {degrees}")
    if statistic == 0:
        return exact(1)
    place = freedom / (freedom + statistic**2)
    return number(lambda: ball(place).beta_lower(ball(freedom / 2), ball(Fraction(1, 2)), regularized=True))
