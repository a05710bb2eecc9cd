"""Lemmas on convex functions of one real variable."""

from proofs_checks.prove.library.script import Script, lemma

_CONVEX = "convex_on(a, b, t -> f[t])"
_SHARE = "(b - x)/(b - a)"


def _below_chord(p: Script, axiom: str, relation: str) -> None:
    """For a < b, conclude `f[x] relation 0` from the same at both ends."""
    p.use(axiom, c=_SHARE, x="a", y="b")
    p.have("b - x >= 0", "x - a >= 0")
    chord = f"({_SHARE}*f[a] + (x - a)/(b - a)*f[b])"
    p.by_form(f"f[x] {relation} 0", f"({chord} - f[x]) + {_SHARE}*(-f[a]) + (x - a)/(b - a)*(-f[b])")


def _between_ends(p: Script, relation: str) -> None:
    goal = f"f[x] {relation} 0"
    with p.cases(goal, "x < b or x >= b") as (inside, end):
        inside.have("a < b")
        _below_chord(inside, "chord", relation)
        end.equal("t -> f[t]", "x", "b")


@lemma("f[x] <= 0", _CONVEX, "a <= x <= b", "f[a] <= 0", "f[b] <= 0")
def convex_not_positive(p: Script) -> None:
    _between_ends(p, "<=")


@lemma("f[x] < 0", _CONVEX, "a <= x <= b", "f[a] < 0", "f[b] < 0")
def convex_negative(p: Script) -> None:
    _between_ends(p, "<")


@lemma("f[x] < 0", f"strictly_{_CONVEX}", "a < x < b", "f[a] <= 0", "f[b] <= 0")
def strictly_convex_inside(p: Script) -> None:
    p.have("a < b")
    _below_chord(p, "strict-chord", "<")
