"""Short names for what a proof keeps saying about one response: its best probability, best value and entropy."""

from collections import Counter
from dataclasses import replace

from proofs_checks.kernel.substitution import at, fresh
from proofs_checks.language.tree import Term, call, name, number, subterms
from proofs_checks.proofs.page import Line, Phrase

_HINTS = {"greatest": "a", "rank": "best", "sum": "h"}


def abbreviated(lines: list[Line]) -> list[Line]:
    """The lines, after one definition for each name that they use. The last line stays as it is."""
    terms = [piece for line in lines[:-1] for piece in (*line.said, *line.because) if isinstance(piece, Term)]
    everything = list(subterms(*terms, *(piece for piece in lines[-1].said if isinstance(piece, Term))))
    taken = {term.value for term in everything if term.head == "name"}
    counts = Counter(found[0] for term in terms for part in subterms(term) if (found := _pattern(part)))
    names: dict[Term, Term] = {}
    for pattern, count in counts.items():
        if count > 1:
            names[pattern] = fresh(_HINTS[_body(pattern).head], taken)
            taken.add(names[pattern].value)

    def short(term: Term) -> Term:
        if (found := _pattern(term)) and found[0] in names:
            return call("apply", names[found[0]], *map(short, found[1]))
        if term.head == "fun" and term.args[0].value.startswith("_"):  # an index of the kernel's normal form
            index = fresh("i", {part.value for part in subterms(term) if part.head == "name"})
            return call("fun", index, short(at(term, index)))
        return Term(term.head, tuple(map(short, term.args)), term.value)

    def phrase(pieces: Phrase) -> Phrase:
        return tuple(short(piece) if isinstance(piece, Term) else piece for piece in pieces)

    definitions = [
        Line(f"D{place}", 0, ("Let",), call("=", short(_body(pattern)), _body(pattern)), ())
        for place, pattern in enumerate(names, 1)
    ]
    shortened = [
        Line(
            line.number,
            line.depth,
            phrase(line.opening),
            line.statement and short(line.statement),
            phrase(line.because),
        )
        for line in lines
    ]
    return [*definitions, *shortened[:-1], replace(shortened[-1], statement=lines[-1].statement)]


def _body(function: Term) -> Term:
    return _body(function.args[1]) if function.head == "fun" else function


def _pattern(term: Term) -> tuple[Term, list[Term]] | None:
    """A function in standard names, and the arguments at which it gives `term`, if that ranges over one probability."""
    match term:
        case Term("sum", (count, Term("fun", (index, Term("eta", (Term("P") as chance,)))))):
            front: list[Term] = []
        case Term("greatest" | "rank", (*front, count, Term("fun", (index, Term("P") as chance)))):
            pass
        case _:
            return None
    parameters: dict[Term, Term] = {}
    if front and front[0] is not number(1):
        parameters[name("j")], front = front[0], [name("j")]
    own, sides = name("value"), []
    for side in chance.args:
        events = []
        for variables, value in sorted((event.args for event in side.args), key=lambda args: args[0].value):
            if value is not index and index.value in value.names:
                return None
            letter = fresh("".join(variables.value).lower()[:1].strip("e"), {each.value for each in (*parameters, own)})
            if value is index and own is name("value"):
                own = letter
            elif value is not index:
                parameters[letter] = value
            events.append(call("event", variables, own if value is index else letter))
        sides.append(call("events", *events))
    inner = call("P", *sides)
    pattern = call(term.head, *front, count, call("fun", own, call("eta", inner) if term.head == "sum" else inner))
    for parameter in reversed(parameters):
        pattern = call("fun", parameter, pattern)
    return (pattern, list(parameters.values())) if parameters else None
