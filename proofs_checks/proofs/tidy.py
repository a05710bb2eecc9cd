"""Writing the kernel's unsimplified terms, such as derivatives, as a person would."""

from proofs_checks.kernel.certificate import Rejected
from proofs_checks.kernel.normal import normal
from proofs_checks.kernel.scope import Scope
from proofs_checks.kernel.theorem import FALSE
from proofs_checks.language.printer import BINDERS, text
from proofs_checks.language.tree import QUANTITIES, RELATIONS, Claim, Term, number, subterms, total
from proofs_checks.prove.draft import Draft
from proofs_checks.prove.routine import routine
from proofs_checks.prove.spelling import factored, spelled

_LONG = 50  # characters in a side that is worth simplifying
_ZERO, _ONE = number(0), number(1)


def tidied(statement: Term, scope: Scope, *, eagerly: bool = False) -> Term:
    """The statement, with each side of an inequality simplified if it is long and that makes it much shorter."""
    statement = plain(statement)
    if statement.head not in RELATIONS or statement.head == "=":
        return statement
    sides = []
    for side in statement.args:
        length = len(text(side))
        short = simplified(side, scope) if eagerly or length > _LONG else side
        sides.append(short if len(text(short)) < 0.7 * length else side)
    return statement if sides[0] is sides[1] else Term(statement.head, tuple(sides))


def simplified(term: Term, scope: Scope) -> Term:
    """The shortest of a few ways to write the same value."""
    if not term.args or term.head in QUANTITIES:
        return term
    draft = Draft(Claim(FALSE), routine)
    draft.scope = scope
    try:
        forms = [spelled(draft, normal(term)), factored(draft, normal(term))] if normal(term) else [_ZERO]
    except Rejected:
        forms = []
    if term.head not in (*BINDERS, "P", "when", "apply"):
        forms.insert(0, Term(term.head, tuple(simplified(arg, scope) for arg in term.args)))
    readable = [form for form in forms if _bars(form) <= _bars(term)]
    return min([plain(term), *map(plain, readable)], key=lambda form: len(text(form)))


def _bars(term: Term) -> int:
    """How many absolute values there are. The normal form puts one in each logarithm."""
    return sum(part.head == "abs" for part in subterms(term))


def _is_negative(term: Term) -> bool:
    return term.head == "neg" or (term.head == "number" and term.value < 0)


def _without_sign(term: Term) -> Term:
    return term.args[0] if term.head == "neg" else number(abs(term.value)) if term.head == "number" else term


def plain(term: Term) -> Term:
    """Without factors 1, summands 0 and double signs."""
    if not term.args:
        return term
    match Term(term.head, tuple(map(plain, term.args))):
        case Term("*", (x, y)) if _ONE in (x, y):
            return y if x is _ONE else x
        case Term("*", (x, y)) if _ZERO in (x, y):
            return _ZERO
        case Term("*" | "/" as head, (x, y)) if _is_negative(x) or _is_negative(y):
            size = plain(Term(head, (_without_sign(x), _without_sign(y))))
            return size if _is_negative(x) == _is_negative(y) else plain(-size)
        case Term("/" | "^", (x, y)) if y is _ONE:
            return x
        case Term("neg", (Term("neg", (x,)),)):
            return x
        case Term("+", summands):
            return total([summand for summand in summands if summand not in (_ZERO, -_ZERO)])
        case other:
            return other
