"""The sign of a form. An enclosure shows that it is not zero; only rewriting by identities shows that it is."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from symbolic.exact import algebra
from symbolic.exact.balls import MAX_POWER_BITS, ends
from symbolic.exact.errors import Undecided
from symbolic.exact.forms import ONE, ZERO, Atom, Form, Monomial, Polynomial, constant, logs, symbol

FIRST_BITS = 96
MAX_BITS = 24_576  # the precision at which a comparison gives up
MAX_LINEAR_BITS = 2**19  # the same for a sum of logs of fractions, which is known not to be zero by then
MAX_ROUNDS = 8  # of rewriting; each undoes one level of nested roots
MAX_EXPANDED_POWER = 16  # a higher power of an irrational number is kept as 2^(n log x)


def precisions(form: Form, start: int = FIRST_BITS) -> Iterator[int]:
    """Rising precisions at which to enclose `form`. Going past the last one raises Undecided."""
    yield start
    linear = not form.atoms() and all(len(monomial) < 2 for monomial in form.top)
    bits, cap = start, max(MAX_LINEAR_BITS if linear else MAX_BITS, 2 * start)
    while bits < cap:
        bits = min(2 * bits, cap)
        yield bits
    raise Undecided(f"two numbers agree to {cap} bits, but are not known to be equal")


def sign(form: Form) -> int:
    """-1, 0 or 1."""
    for bits in precisions(form):
        value = form.constant()
        if value is not None:
            return (value > 0) - (value < 0)
        ball = form.ball(bits)
        if ball > 0:
            return 1
        if ball < 0:
            return -1
        if bits == FIRST_BITS:
            form = simplified(form)
    raise AssertionError


def is_known_zero(form: Form) -> bool:
    """True if the form is shown to be zero. False says nothing."""
    return form.ball(FIRST_BITS).contains(0) and not simplified(form).top


def rounded(form: Form, rounding: Callable[[Fraction], object], bits: int) -> Fraction:
    """A fraction that the monotone function `rounding` sends where it sends the form's value."""
    for attempt, precision in enumerate(precisions(form, bits)):
        value = form.constant()
        if value is not None:
            return value
        ball = form.ball(precision)
        if ball.is_finite():
            low, high = ends(ball)
            if rounding(low) == rounding(high):
                return high
        if attempt == 1:
            form = simplified(form)
    raise AssertionError


def simplified(form: Form) -> Form:
    """The same number, with equal atoms merged, powers of two collected, and coprime logs."""
    if form.constant() is not None:
        return form
    for _ in range(MAX_ROUNDS):
        before = set(form.atoms())
        if not before:
            break
        form = _collect_powers(_merge_atoms(form))
        if not _uncovered(before, form):
            break
    return algebra.cancelled(algebra.rebased(form))


def _uncovered(before: set[Atom], form: Form) -> bool:
    """Whether a rewriting has brought out atoms that were inside others, or left a product of powers."""
    newest = max(atom.serial for atom in before)
    return any(atom not in before and atom.serial < newest for atom in form.atoms()) or any(
        len(_powers(monomial)) > 1 for monomial in (*form.top, *form.bottom)
    )


def _powers(monomial: Monomial) -> Monomial:
    return tuple(factor for factor in monomial if isinstance(factor, Atom) and factor.kind == "exp2")


def _substitute(form: Form, split: Callable[[Monomial], Monomial], value: Callable[[Monomial], Form]) -> Form:
    """Replace the part `split(m)` of each monomial m by `value` of that part, an equal number."""

    def rewrite(polynomial: Polynomial) -> Form:
        groups: dict[Monomial, Polynomial] = {}
        for monomial, coefficient in polynomial.items():
            part = split(monomial)
            groups.setdefault(part, {})[tuple(factor for factor in monomial if factor not in part)] = coefficient
        return sum((Form(rest) * value(part) for part, rest in groups.items()), ZERO)

    return rewrite(form.top) / rewrite(form.bottom)


def _merge_atoms(form: Form) -> Form:
    kept: list[Atom] = []
    replaced: dict[object, Form] = {}
    for atom in form.atoms():
        if atom.kind != "exp2":
            equal = next(filter(None, (_in_terms_of(other, atom) for other in kept)), None)
            if equal is None:
                kept.append(atom)
            else:
                replaced[atom] = equal

    def value(part: Monomial) -> Form:
        return replaced[part[0]] * value(part[1:]) if part else ONE

    return _substitute(form, lambda monomial: tuple(f for f in monomial if f in replaced), value) if replaced else form


def _in_terms_of(known: Atom, atom: Atom) -> Form | None:
    if (known.kind, known.detail) != (atom.kind, atom.detail):
        return None
    if atom.kind == "log2":
        ratio = simplified(atom.argument / known.argument).constant()
        return None if ratio is None else symbol(known) + log_of_fraction(ratio)
    return symbol(known) if is_known_zero(atom.argument - known.argument) else None


def _collect_powers(form: Form) -> Form:
    """Make each product of powers of two a single power, shared by all whose ratio to it is free of powers."""
    kept: list[Atom] = []

    def value(part: Monomial) -> Form:
        atoms = [factor for factor in part if isinstance(factor, Atom)]
        exponent = sum((atom.argument for atom in atoms), ZERO)
        whole = written_out(simplified(exponent)) if len(atoms) != 1 else None
        if whole is not None:
            return whole
        for known in kept:
            ratio = written_out(simplified(exponent - known.argument))
            if ratio is not None:
                return symbol(known) * ratio
        kept.append(atoms[0] if len(atoms) == 1 else Atom("exp2", exponent))
        return symbol(kept[-1])

    return _substitute(form, _powers, value) if any(atom.kind == "exp2" for atom in form.atoms()) else form


def written_out(exponent: Form) -> Form | None:
    """2 to a simplified `exponent` as a product of whole powers, if it is one and is not too large."""
    if exponent.bottom != ONE.bottom:
        return None
    powers = []
    for monomial, times in exponent.top.items():
        factor = monomial[0] if monomial else 2
        if len(monomial) > 1:
            return None
        if isinstance(factor, int):
            powers.append((constant(factor), times))
        elif factor.kind == "log2" and abs(times) <= MAX_EXPANDED_POWER:
            powers.append((factor.argument, times))
        else:
            return None
    if sum(base.height() * abs(times) for base, times in powers) > 2 * MAX_POWER_BITS:
        return None
    product = ONE
    for base, times in powers:
        product *= base**times
    return product


def log_of_fraction(value: Fraction) -> Form:
    """log2 of a positive fraction."""
    return logs([(value.numerator, 1), (value.denominator, -1)])
