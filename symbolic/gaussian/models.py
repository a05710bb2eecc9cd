"""The models as users call them: parameters are checked here, and balls become exact numbers."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from numbers import Integral

from flint import arb

from symbolic.errors import InputError
from symbolic.exact import PI, Exact, exact, exp, to_fraction
from symbolic.gaussian import enclosures
from symbolic.gaussian.enclosures import Pair, Response, number

MAX_POINTS = 200
MAX_SEPARATION = 50  # of the two underlying means, in the larger standard deviation
MAX_LOG_PARAMETER = 100  # the size of a log-normal's mu and sigma


class _Model:
    """Two equally likely signals, each with its own law of a continuous response."""

    def __init__(self, pair: Pair) -> None:
        first, second = pair
        if abs(first.mu - second.mu) > MAX_SEPARATION * max(first.sigma, second.sigma):
            raise InputError(f"the two means may be at most {MAX_SEPARATION} standard deviations apart")
        self._pair = pair
        self._blind = first == second
        self._same_median = (first.mu, first.start) == (second.mu, second.start)

    def information(self) -> Exact:
        """I(S;R) of the continuous response, in bits."""
        return self._information

    def rating_information(self, points: int | None = None, *, cuts: Iterable[object] | None = None) -> Exact:
        """The information in bits that is left when the response is reported on a rating scale.

        The scale has `points` equally frequent ratings, or changes at the increasing responses `cuts`.
        With neither, it is the median split.
        """
        if points is not None and cuts is not None:
            raise InputError("give either the number of points or the cuts, not both")
        places = self._equal_cuts(2 if points is None else points) if cuts is None else _given_cuts(cuts)
        if self._blind or (self._same_median and cuts is None and points in (None, 2)):
            return exact(0)
        return number(lambda: enclosures.rating_information(self._pair, places()))

    def loss(self, points: int | None = None, *, cuts: Iterable[object] | None = None) -> Exact:
        """The share of the information that the rating scale discards."""
        if self._blind:
            raise InputError("both signals give the same response, so there is no information to lose")
        return 1 - self.rating_information(points, cuts=cuts) / self.information()

    def split_accuracy(self, *, cut: object = None) -> Exact:
        """The Bayes accuracy after a split at the response `cut`, by default the median."""
        accuracy = self._after_split(cut, lambda p, q: (1 + abs(p - q)) / 2)
        return exact(Fraction(1, 2)) if self._blind else accuracy

    def split_effect_size(self, *, cut: object = None) -> Exact:
        """Cohen's d of the 0/1 response after that split: positive if the second signal is more often above it."""
        effect_size = self._after_split(cut, lambda p, q: (p - q) / ((p * (1 - p) + q * (1 - q)) / 2).sqrt())
        return exact(0) if self._blind else effect_size

    def _after_split(self, cut: object, formula: Callable[[arb, arb], arb]) -> Exact:
        """`formula` of each signal's share of responses below the cut."""
        places = self._equal_cuts(2) if cut is None else _given_cuts([cut])
        return number(lambda: formula(*(enclosures.shares_below(law, places())[0] for law in self._pair)))

    @cached_property
    def _information(self) -> Exact:
        return exact(0) if self._blind else number(lambda: enclosures.information(self._pair))

    def _equal_cuts(self, points: int) -> Callable[[], list[arb]]:
        shares = _shares(points)
        return lambda: [enclosures.pooled_quantile(self._pair, share) for share in shares]


class Gaussian(_Model):
    """The response is normal with mean −d/2 for the first signal and +d/2 for the second, and standard deviation 1.

    `spread` is the second signal's standard deviation, for the unequal-variance model.
    """

    def __init__(self, d: object, *, spread: object = 1) -> None:
        half = to_fraction(d) / 2
        super().__init__((Response(-half, Fraction(1)), Response(half, _positive(spread, "spread"))))


class LogNormal(_Model):
    """The logarithm of the response is normal. `mu` and `sigma` are one number each, or a pair for the two signals.

    `shift` is then added to the second signal's response, which gives additive log-normal noise.
    """

    def __init__(self, mu: object, sigma: object, *, shift: object = 0) -> None:
        means = [to_fraction(value) for value in _both(mu, "mu")]
        sigmas = [_positive(value, "sigma") for value in _both(sigma, "sigma")]
        if max(map(abs, means + sigmas)) > MAX_LOG_PARAMETER:
            raise InputError(f"mu and sigma describe the response's logarithm, and may not exceed {MAX_LOG_PARAMETER}")
        super().__init__(
            (Response(means[0], sigmas[0], Fraction(0)), Response(means[1], sigmas[1], to_fraction(shift)))
        )


def small_effect_loss(points: int = 2) -> Exact:
    """The limit of `Gaussian(d).loss(points)` as d tends to 0. For the median split it is 1 − 2/π.

    To second order in d, a response carries J·d²/(8 ln 2) bits, where J is its Fisher information about the mean.
    J is 1 for the Gaussian, and Σ (φ(a) − φ(b))² / (Φ(b) − Φ(a)) over the intervals (a, b) of a rating scale.
    """
    heights = [exact(0), *(exp(-(_normal_quantile(share) ** 2) / 2) for share in _shares(points)), exact(0)]
    return 1 - points * sum(((a - b) ** 2 for a, b in pairwise(heights)), exact(0)) / (2 * PI)


def _normal_quantile(share: Fraction) -> Exact:
    return exact(0) if 2 * share == 1 else number(lambda: enclosures.normal_quantile(share))


def _shares(points: int) -> list[Fraction]:
    if not isinstance(points, Integral) or not 2 <= points <= MAX_POINTS:
        raise InputError(f"a rating scale has a whole number of points from 2 to {MAX_POINTS}, not {points}")
    return [Fraction(k, int(points)) for k in range(1, points)]


def _given_cuts(cuts: Iterable[object]) -> Callable[[], list[arb]]:
    if isinstance(cuts, str) or not isinstance(cuts, Iterable):
        raise InputError(f"the cuts are a list of numbers, not {cuts!r}")
    places = [to_fraction(cut) for cut in cuts]
    if not 1 <= len(places) < MAX_POINTS or any(a >= b for a, b in pairwise(places)):
        raise InputError(f"the cuts must be 1 to {MAX_POINTS - 1} numbers in increasing order")
    return lambda: [enclosures.ball(place) for place in places]


def _both(value: object, name: str) -> Sequence[object]:
    values = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value, value]
    if len(values) != 2:
        raise InputError(f"{name} is one number or a pair, not {len(values)} numbers")
    return values


def _positive(value: object, name: str) -> Fraction:
    size = to_fraction(value)
    if size <= 0:
        raise InputError(f"{name} must be positive, not {value}")
    return size
