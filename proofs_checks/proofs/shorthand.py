"""Short names for what a proof keeps saying about one response: its best probability, best value and entropy.

Those of a posterior are written acc(S|R=r) and H(S|R=r), as a term `at_response` that is only ever printed.
"""

from collections import Counter
from dataclasses import replace

from proofs_checks.kernel.substitution import at, fresh
from proofs_checks.language.parser import parse
from proofs_checks.language.printer import BINDERS
from proofs_checks.language.tree import Term, call, group, name, number, subterms
from proofs_checks.proofs.page import Line, Phrase

_HINTS = {"greatest": "a", "rank": "best", "sum": "h"}


def abbreviated(lines: list[Line]) -> list[Line]:
    """The lines, after one definition for each name that they use. The last line stays as it is."""
    terms = _terms(lines[:-1])
    taken = {term.value for term in subterms(*_terms(lines)) if term.head == "name"}
    counts = Counter(
        found[0] for term in terms for part in subterms(term) if (found := _pattern(part)) and not _score(part)
    )
    names: dict[Term, Term] = {}
    for pattern, count in counts.items():
        if count > 1:
            names[pattern] = fresh(_HINTS[_body(pattern).head], taken)
            taken.add(names[pattern].value)

    def short(term: Term) -> Term:
        if score := _score(term):
            return call("at_response", score[0], short(score[1]))
        if (found := _pattern(term)) and found[0] in names:
            return call("apply", names[found[0]], *map(short, found[1]))
        return Term(term.head, tuple(map(short, term.args)), term.value)

    def phrase(pieces: Phrase) -> Phrase:
        return tuple(short(_lettered(piece, piece.names)) if isinstance(piece, Term) else piece for piece in pieces)

    meanings: list[tuple[Term, Phrase]] = [(call("=", short(_body(each)), _body(each)), ()) for each in names]
    shortened = [
        Line(
            line.number,
            line.depth,
            phrase(line.opening),
            line.statement and short(_lettered(line.statement, line.statement.names)),
            phrase(line.because),
        )
        for line in lines
    ]
    shortened[-1] = replace(shortened[-1], statement=lines[-1].statement)
    shown = [*(meaning for meaning, _ in meanings), *_terms(shortened)]
    if any(term.head == "eta" for term in subterms(*shown)):
        meanings.insert(0, (parse("eta(t) = -t*log(t)", proof=True), ("which is taken as 0 at 0",)))
    return [*(Line(f"D{place}", 0, ("Let",), *meaning) for place, meaning in enumerate(meanings, 1)), *shortened]


def _lettered(term: Term, taken: frozenset[str]) -> Term:
    """The term with each index named after its variable, as in `r in R`, where that letter is free."""
    if term.head not in BINDERS:
        return Term(term.head, tuple(_lettered(arg, taken) for arg in term.args), term.value)
    *front, count, function = term.args
    index = function.args[0]
    letter = "".join(count.args[0].value).lower() if count.head == "size" else ""
    if len(letter) == 1 and letter not in (*taken, "e"):
        index = name(letter)
    elif index.value in taken or index.value.startswith("_"):
        index = fresh("k", taken)
    body = _lettered(at(function, index), taken | index.names)
    return call(term.head, *(_lettered(arg, taken) for arg in front), count, call("fun", index, body))


def _terms(lines: list[Line]) -> list[Term]:
    return [piece for line in lines for piece in (*line.said, *line.because) if isinstance(piece, Term)]


def _body(function: Term) -> Term:
    return _body(function.args[1]) if function.head == "fun" else function


def _score(term: Term) -> tuple[Term, Term] | None:
    """The score and the event, if the term is the accuracy or entropy of a posterior: acc(S|R=r) or H(S|R=r)."""
    if term.head not in ("greatest", "sum") or not _pattern(term):
        return None
    count, (index, body) = term.args[0], term.args[1].args
    value, event = (body.args[0] if term.head == "sum" else body).args
    if count.head != "size" or value is not call("events", call("event", count.args[0], index)):
        return None
    if not event.args or index.value in event.names:
        return None
    return call("H" if term.head == "sum" else "acc", count.args[0], group()), event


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
