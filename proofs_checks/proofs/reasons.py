"""Why a step holds, in words."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from proofs_checks.kernel import axioms
from proofs_checks.kernel.normal import SIGNS, normal
from proofs_checks.kernel.rules import boxes_needed, gap
from proofs_checks.language.printer import PRODUCT, level, text
from proofs_checks.language.tree import Term, number
from proofs_checks.proofs.page import Phrase, as_text, listed
from proofs_checks.proofs.tidy import simplified
from proofs_checks.proofs.trace import Fact

_LONG = 90  # characters of formulas in a reason

_AXIOMS = {
    **{name: f"by the definition of {name}" for name in ("abs", "min", "max", "floor", "H2inv")},
    **dict.fromkeys(("when-equal", "when-at-most"), "by the definition of the indicator"),
    **dict.fromkeys(("termwise", "termwise-equal"), "summing term by term"),
    **dict.fromkeys(("rank", "sorted"), "as the entries are sorted"),
    **dict.fromkeys(("marginal", "pair-marginal"), "as a marginal is a sum of the joint"),
    **dict.fromkeys(("entropy", "pair-entropy", "triple-entropy"), "by the definition of entropy"),
    **dict.fromkeys(("markov", "is-markov"), "by the definition of a Markov chain"),
    "exp": "as exp inverts ln",
    "power": "by the definition of a power",
    "whole-numbers": "as these are whole numbers",
    "single-term": "as only one term is not zero",
    "telescope": "as the sum telescopes",
    "exchange": "exchanging the sums",
    "permutation": "as sorting keeps a sum",
    "greatest": "as a maximum bounds every entry and equals one",
    "rearrangement": "by the rearrangement inequality",
    "chord": "by convexity",
    "strict-chord": "by strict convexity",
    "jensen": "by Jensen's inequality",
    "strict-jensen": "by Jensen's inequality in its strict form",
    "total": "as probabilities sum to 1",
    "posterior": "by the definition of conditional probability",
    "uniform": "by the definition of uniform",
    "function": "by the definition of a function",
}


def named(rule: str) -> str:
    """The use of an axiom or a lemma."""
    if rule.startswith("mean-") and rule in axioms.NAMES:
        return f"by the definition of {rule.removeprefix('mean-')}"
    return _AXIOMS.get(rule) or f"by the {'rule' if rule in axioms.NAMES else 'lemma'} {rule}"


def references(numbers: list[int]) -> Phrase:
    """Line numbers, with long runs as ranges."""
    runs: list[list[int]] = []
    for each in sorted(set(numbers)):
        if runs and runs[-1][-1] == each - 1:
            runs[-1].append(each)
        else:
            runs.append([each])
    spans = ([f"({run[0]}) to ({run[-1]})"] if len(run) > 3 else [f"({each})" for each in run] for run in runs)
    return listed((span,) for group in spans for span in group)


def using(phrase: Phrase, numbers: list[int], joint: str = ", using ") -> Phrase:
    return (*phrase, joint, *references(numbers)) if numbers else phrase


def boxes(fact: Fact) -> int:
    """How many pieces the interval arithmetic of a step took."""
    return boxes_needed(fact.term("claim"), fact.term("box"), int(fact.term("bits").value)) or 1


def by_intervals(count: int) -> Phrase:
    return ("by interval arithmetic" + f" on {count:,} pieces" * (count > 1),)


def combination(fact: Fact, number_of: Callable[[Fact], int | None], cited: list[int]) -> Phrase:
    """An algebraic step, as a sum of multiples of earlier lines. A line stands for its greater side minus its lesser."""
    form = fact.term("form")
    if not normal(form):
        return using(("an identity",), cited)
    lines = {}
    for source in fact.sources:
        if source.statement.head in SIGNS and (line := number_of(source)):
            lines[normal(gap(source.statement))] = line
    multiples: list[tuple[list[int], Fraction, Phrase]] = []
    rest: list[tuple[list[int], Fraction, Phrase]] = []
    for weight, factors in _products(form):
        pieces: list[Phrase] = []
        found = []
        for factor in factors:
            sign = next((sign for sign in (1, -1) if normal(sign * factor) in lines), 0)
            if sign:
                found.append(lines[normal(sign * factor)])
                weight *= sign
            else:
                short = simplified(factor, fact.scope)
                pieces.append((short,) if level(short) >= PRODUCT else ("(", short, ")"))
        pieces += [(f"({line})",) for line in found]
        if abs(weight) != 1 or not pieces:
            pieces.insert(0, (number(abs(weight)),))
        (multiples if found else rest).append((found, weight, tuple(p for each in pieces for p in ("*", *each))[1:]))
    multiples.sort(key=lambda multiple: multiple[0])
    others = [line for line in cited if not any(line in found for found, _, _ in multiples)]
    if len(as_text(_added(rest))) > _LONG:
        if not multiples or not others:
            return using(("by arithmetic",), cited)
        return ("from ", *_added(multiples), " and multiples of ", *references(others))
    if not multiples:
        if len(cited) == 1 and len(rest) == 1 and len(_products(form)[0][1]) == 1:
            return ("from ", *references(cited))
        return using(("as the sides differ by ", *_added(rest)), cited)
    return using(("from ", *_added(multiples + rest)), others)


def _added(summands: list[tuple[list[int], Fraction, Phrase]]) -> Phrase:
    pieces = [piece for _, weight, phrase in summands for piece in (" - " if weight < 0 else " + ", *phrase)]
    return ("-", *pieces[1:]) if pieces[:1] == [" - "] else tuple(pieces[1:])


def _products(form: Term) -> list[tuple[Fraction, list[Term]]]:
    """The summands of a form, each as a rational weight and its other factors."""
    if form.head == "/" and form.args[0].head == "+":
        return [(weight, [*factors, 1 / form.args[1]]) for weight, factors in _products(form.args[0])]
    products = []
    for summand in form.args if form.head == "+" else (form,):
        weight, factors = Fraction(1), []
        for factor in _factors(summand):
            if (value := normal(factor).constant) is None:
                factors.append(factor)
            else:
                weight *= value
        products += [(weight, factors)] if weight else []
    return products


def _factors(term: Term) -> Iterator[Term]:
    if term.head == "*":
        for factor in term.args:
            yield from _factors(factor)
    elif term.head == "neg":
        yield number(-1)
        yield from _factors(term.args[0])
    else:
        yield term


def function_named(function: Term) -> Term | str:
    """The body of a function, if it is short enough to repeat in a reason."""
    return function.args[1] if len(text(function.args[1])) <= _LONG else "the function"
