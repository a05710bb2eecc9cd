from fractions import Fraction
from itertools import pairwise

import mpmath
import pytest
import sympy
from flint import ctx
from mpmath import mpf

from symbolic.differential import gaussian_entropy, histogram_entropy, uniform_entropy
from symbolic.errors import InputError
from symbolic.exact import PI, log2
from symbolic.gaussian import Gaussian, LogNormal, p_from_t, small_effect_loss


@pytest.fixture(autouse=True)
def forty_digits():
    with mpmath.workdps(40):
        yield


def agrees(number, reference, digits=30):
    return abs(mpf(number.decimal(digits + 3)) / reference - 1) < mpf(10) ** -digits


def divergence(p, q):
    """One point's term of the information between a fair signal and a response with these two likelihoods."""
    return sum(x * mpmath.log(2 * x / (p + q), 2) for x in (p, q) if x) / 2


def quadrature(f, g, points):
    return mpmath.quad(lambda r: divergence(f(r), g(r)), points)


def normal(mu, sigma=1):
    return lambda r: mpmath.npdf(r, mpf(mu), mpf(sigma))


def log_normal(mu, sigma, shift=0):
    return lambda r: normal(mu, sigma)(mpmath.log(r - shift)) / (r - shift) if r > shift else 0


def rating(cdfs, cuts):
    cells = [[b - a for a, b in pairwise([0, *map(cdf, cuts), 1])] for cdf in cdfs]
    return sum(map(divergence, *cells))


@pytest.mark.parametrize(("d", "spread"), [("0.03", 1), ("2", 1), ("-7", 1), ("1", "2.5"), ("0", "0.5")])
def test_gaussian_information_agrees_with_quadrature(d, spread):
    reference = quadrature(normal(-mpf(d) / 2), normal(mpf(d) / 2, spread), [-40, -12, -4, -2, 0, 2, 4, 12, 40])
    assert agrees(Gaussian(d, spread=spread).information(), reference)


def test_shifted_log_normal_information_agrees_with_quadrature():
    reference = quadrature(log_normal(0, "0.4"), log_normal("0.1", "0.5", mpf("0.25")), [0, 0.25, 0.5, 1, 3, 20, 2000])
    assert agrees(LogNormal((0, "0.1"), ("0.4", "0.5"), shift="0.25").information(), reference)


def test_a_negative_shift_exchanges_the_signals():
    forward, backward = LogNormal((0, 1), (1, 2), shift=3), LogNormal((1, 0), (2, 1), shift=-3)
    assert forward.information().decimal(30) == backward.information().decimal(30)
    assert forward.rating_information(4).decimal(30) == backward.rating_information(4).decimal(30)


def test_log_normals_of_one_shape_are_the_gaussian_case():
    assert LogNormal((6, "6.012"), "0.4").loss(3).decimal(30) == Gaussian("0.03").loss(3).decimal(30)


def test_the_split_at_the_thesis_effect_size():
    model = Gaussian(0.03)
    assert model.information().decimal(17) == "0.00016228493572899355"
    assert model.rating_information().decimal(17) == "0.00010332013869354304"
    assert model.loss().decimal(5) == "0.36334"
    accuracy = mpmath.ncdf(mpf("0.015"))
    assert agrees(model.split_accuracy(), accuracy)
    assert agrees(model.split_effect_size(), (2 * accuracy - 1) / mpmath.sqrt(accuracy * (1 - accuracy)))


def test_rating_scales_agree_with_mpmath():
    cdfs = [lambda r: mpmath.ncdf(r, -0.5), lambda r: mpmath.ncdf(r, 0.5, 2)]
    cuts = [mpmath.findroot(lambda r, k=k: cdfs[0](r) + cdfs[1](r) - mpf(2 * k) / 5, 0) for k in range(1, 5)]
    model = Gaussian(1, spread=2)
    assert agrees(model.rating_information(5), rating(cdfs, cuts))
    assert agrees(model.rating_information(cuts=[-1, 0.5, 3]), rating(cdfs, [-1, 0.5, 3]))


def test_a_cut_may_lie_where_one_log_normal_has_not_started():
    cdfs = [lambda r: mpmath.ncdf(mpmath.log(r)), lambda r: mpmath.ncdf(mpmath.log(r - 1)) if r > 1 else 0]
    assert agrees(LogNormal(0, 1, shift=1).rating_information(cuts=[0.5, 1, 2]), rating(cdfs, [0.5, 1, 2]))


def test_finer_scales_keep_more_but_never_all():
    model = Gaussian("1.5")
    assert 0 < model.rating_information(2) < model.rating_information(4) < model.rating_information(8)
    assert model.rating_information(8) < model.information() < 1


def test_the_limit_of_the_loss_follows_from_the_series_in_d():
    d, z = sympy.symbols("d z", real=True)

    def leading(nats):
        return nats.diff(d, 2).subs(d, 0) / 2

    pointwise = sympy.log(2 / (1 + sympy.exp(-d * z - d**2 / 2)))
    continuous = sympy.integrate(leading(pointwise) * sympy.exp(-(z**2) / 2), (z, -sympy.oo, sympy.oo))
    a = (1 + sympy.erf(d / sympy.sqrt(8))) / 2
    split = leading(a * sympy.log(2 * a) + (1 - a) * sympy.log(2 - 2 * a))
    limit = 1 - split / (continuous / sympy.sqrt(2 * sympy.pi))
    assert sympy.simplify(limit - sympy.sympify(small_effect_loss())) == 0
    assert small_effect_loss() == 1 - 2 / PI


@pytest.mark.parametrize("points", [2, 3, 6])
def test_the_loss_tends_to_its_limit(points):
    assert Gaussian("1e-12").loss(points).decimal(20) == small_effect_loss(points).decimal(20)


def test_equal_laws_carry_exactly_nothing():
    model = Gaussian(0)
    assert model.information() == model.rating_information(5) == model.split_effect_size() == 0
    assert model.split_accuracy() == Fraction(1, 2)
    assert Gaussian(0, spread=2).loss() == 1


@pytest.mark.parametrize(("t", "degrees"), [("-0.27", 65), ("2.26", 65), ("12", "3.5")])
def test_p_values_agree_with_the_integral_of_the_density(t, degrees):
    n = mpf(degrees)
    tail = mpmath.quad(lambda x: (1 + x * x / n) ** (-(n + 1) / 2), [abs(mpf(t)), 20, mpmath.inf])
    assert agrees(p_from_t(t, degrees), 2 * tail / mpmath.sqrt(n) / mpmath.beta(n / 2, 0.5))


def test_precision_is_left_as_it_was():
    before = ctx.prec
    Gaussian(1).loss().decimal(50)
    assert ctx.prec == before


def test_differential_entropy_can_be_negative_and_follows_the_unit():
    assert uniform_entropy(0, 0.5) == -1
    assert uniform_entropy(0, 5) == log2(10) - 1
    assert histogram_entropy([0, 1, 2, 6], [1, 0, 1]) == 2
    assert histogram_entropy([0, 30, 70], [2, 5]) == histogram_entropy([0, 3, 7], [2, 5]) + log2(10)
    density = normal(0, 3)
    assert agrees(gaussian_entropy(3), mpmath.quad(lambda r: -density(r) * mpmath.log(density(r), 2), [-60, 0, 60]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Gaussian(1, spread=0), "positive"),
        (lambda: Gaussian(10**6), "apart"),
        (lambda: Gaussian(0).loss(), "no information"),
        (lambda: Gaussian(1).loss(1), "from 2"),
        (lambda: Gaussian(1).loss(2.5), "whole"),
        (lambda: Gaussian(1).loss(3, cuts=[0]), "not both"),
        (lambda: Gaussian(1).loss(cuts=[1, 0]), "increasing"),
        (lambda: Gaussian(1).loss(cuts=0), "list"),
        (lambda: LogNormal((1, 2, 3), 1), "pair"),
        (lambda: LogNormal((500, 520), 90), "logarithm"),
        (lambda: p_from_t(1, 0), "degrees"),
        (lambda: uniform_entropy(1, 1), "greater"),
        (lambda: histogram_entropy([0, 1], [1, 1]), "1 bins"),
        (lambda: histogram_entropy([0, 1, 2], [2, -1]), "negative"),
        (lambda: gaussian_entropy(-1), "positive"),
    ],
)
def test_bad_parameters_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
