"""Arb balls: their end points, and the one enclosure that Arb lacks. All work at the current precision."""

from fractions import Fraction

from flint import arb, ctx

from symbolic.exact.errors import Undecided

MAX_POWER_BITS = 200_000  # numbers beyond 2 to this power, or below its reciprocal, are not written out


def ends(ball: arb) -> tuple[Fraction, Fraction]:
    """The exact end points of a finite ball."""
    middle, radius = _fraction(ball.mid()), _fraction(ball.rad())
    return middle - radius, middle + radius


def _fraction(point: arb) -> Fraction:
    mantissa, exponent = map(int, point.man_exp())
    if abs(exponent) > 8 * MAX_POWER_BITS:
        raise Undecided("a number is too large or too small to write out")
    return Fraction(mantissa << exponent) if exponent >= 0 else Fraction(mantissa, 1 << -exponent)


def fano_inverse(entropy: arb, signals: int) -> arb:
    """Enclose the accuracy a in [1/M, 1] at which H2(a) + (1 - a) log(M - 1) is `entropy`, known to be in [0, log M].

    Newton's method proposes the error rate. The function rises with it, so two evaluations confirm a bracket.
    """
    nats, slope, peak = entropy * arb.const_log2(), arb(signals - 1).log(), arb(signals - 1) / signals

    def fano(error: arb) -> arb:
        return error * (slope - error.log()) - (1 - error) * (-error).log1p()

    # Both starting points lie left of the root (by H2(x) <= 2 sqrt(x), and by Pinsker), so the steps rise to it.
    target = nats.mid()
    error = max(((target / (2 + slope)) ** 2).mid(), (peak - (abs(arb(signals).log() - target) / 2).sqrt()).mid())
    unit = arb(2) ** -ctx.prec
    for _ in range(60):
        step = ((target - fano(error)) / (slope + (-error).log1p() - error.log())).mid()
        if not (step > error * unit * 16 and error + step < peak):
            break
        error = (error + step).mid()
    radius = unit
    while radius < 1:
        low, high = (error - radius).mid(), (error + radius).mid()
        if (low <= 0 or (low < peak and fano(low) < nats)) and (high >= peak or fano(high) > nats):
            return 1 - low.union(high)
        radius *= 16
    return arb(0).union(arb(1))
