"""The information needed to raise the accuracy from that of the prior alone."""

from proofs_checks.kernel.rules import gap
from proofs_checks.prove.library.logarithms import SAFE_LOG
from proofs_checks.prove.library.notation import XY
from proofs_checks.prove.library.script import Script, lemma
from proofs_checks.prove.real import calculus

_GAIN = {"after": "acc(S|R)", "before": "acc(S)"}
_DIVERGENCE = "-after*log(before) - (1 - after)*log(1 - before) - H2(after)"


@lemma("acc(X|Y) = sum(y in Y, P(X=best[y], Y=y))", **XY)
def accuracy_of_best_guess(p: Script) -> None:
    p.use("mean-acc")
    p.use("most-probable")
    p.use("posterior")
    with p.summing("y in Y", "P(X=best[y], Y=y) = P(Y=y)*a[y]") as q:
        q.put("all(x in X, P(X=x, Y=y) = P(Y=y)*P(X=x | Y=y))", "best[y]")


@lemma("eta(p) <= -p*lg[u] - p*lg[v] - p*log(t) + (u*v*t - p)/ln(2)", "p <= u", "p <= v", lg=SAFE_LOG)
def tilted_term(p: Script) -> None:
    with p.cases(p.goal, "p = 0 or p > 0") as (_, positive):
        positive.have("u > 0", "v > 0", "lg[u] = log(u)", "lg[v] = log(v)")
        positive.use("eta-tangent", x="p", y="u*v*t")
        positive.equal("w -> p*w", "lg[u] + lg[v]", "log(u) + log(v)")


@lemma("I(X;Y) >= acc(X|Y)*log(u) - log(z)", "u >= 1", "all(x in X, P(X=x) <= c)", **XY, z="1 + (u - 1)*c", lg=SAFE_LOG)
def tilted_prior(p: Script) -> None:
    """Gibbs' inequality against the prior, with the most probable label made u times as likely."""
    p.let(
        tilt="x -> y -> (1 + (u - 1)*when(x = best[y]))/z",
        cell="x -> y -> P(X=x, Y=y)",
        rest="x -> y -> -cell[x, y]*lg[P(X=x)] - cell[x, y]*lg[P(Y=y)] - cell[x, y]/ln(2)",
        hit="x -> y -> when(x = best[y])",
        tilted="x -> y -> cell[x, y]*(log(z) - hit[x, y]*log(u)) + P(X=x)*P(Y=y)*tilt[x, y]/ln(2)",
    )
    for name in ("most-probable", "marginal", "total", "entropy", "accuracy-of-best-guess"):
        p.use(name)
    for name in ("marginal", "total", "entropy", "pair-entropy"):
        p.use(name, X="Y", Y="X")
    p.have("all(x in X, P(X=x) + when(P(X=x) = 0) > 0)", "all(y in Y, P(Y=y) + when(P(Y=y) = 0) > 0)")
    p.let(cross="y -> sum(x in X, cell[x, y]*lg[P(X=x)])")
    column = "sum(x in X, eta(cell[x, y])) <= -cross[y] + eta(P(Y=y)) + P(Y=y)*log(z) - cell[best[y], y]*log(u)"
    with p.summing("y in Y", column) as q:
        with q.summing("x in X", "eta(cell[x, y]) <= rest[x, y] + tilted[x, y]") as r:
            r.use("term-below-sum", n="size(X)", f="k -> cell[k, y]", j="x")
            r.use("term-below-sum", n="size(Y)", f="k -> cell[x, k]", j="y")
            r.have("tilt[x, y] > 0", "log(tilt[x, y]) = hit[x, y]*log(u) - log(z)")
            r.equal("w -> cell[x, y]*w", "log(tilt[x, y])", "hit[x, y]*log(u) - log(z)")
            r.use("tilted-term", p="cell[x, y]", u="P(X=x)", v="P(Y=y)", t="tilt[x, y]")
        for f in ("P(X=x)", "cell[x, y]"):
            q.use("single-term", n="size(X)", j="best[y]", f=f"x -> {f}")
        q.put("all(x in X, P(X=x) <= c)", "best[y]")
        q.let(mass="sum(x in X, P(X=x)*(1 + (u - 1)*hit[x, y]))")
        q.have("sum(x in X, hit[x, y]*P(X=x)) <= c")
        q.by_form("mass <= z", "(u - 1)*(c - sum(x in X, hit[x, y]*P(X=x))) + (1 - sum(x in X, P(X=x)))")
        q.have("P(Y=y)*(z - mass)/(z*ln(2)) >= 0")
        q.use("safe-logarithm", x="P(Y=y)")
        q.let(
            summed="sum(x in X, rest[x, y] + tilted[x, y]) - sum(x in X, eta(cell[x, y]))",
            margin="(P(Y=y) - sum(x in X, cell[x, y]))*(log(z) - lg[P(Y=y)] - 1/ln(2))",
            picked="(sum(x in X, hit[x, y]*cell[x, y]) - cell[best[y], y])*log(u)",
        )
        q.by_form(q.goal, "summed + margin + picked + P(Y=y)*(z - mass)/(z*ln(2)) + (P(Y=y)*lg[P(Y=y)] + eta(P(Y=y)))")
    p.use("exchange", m="size(Y)", n="size(X)", f="y -> x -> cell[x, y]*lg[P(X=x)]")
    with p.summing("x in X", "sum(y in Y, cell[x, y]*lg[P(X=x)]) = -eta(P(X=x))") as q:
        q.use("safe-logarithm", x="P(X=x)")
        q.equal("w -> w*lg[P(X=x)]", "sum(y in Y, cell[x, y])", "P(X=x)")
    p.equal("w -> w*log(z)", "sum(y in Y, P(Y=y))", "1")
    p.equal("w -> w*log(u)", "acc(X|Y)", "sum(y in Y, cell[best[y], y])")


@lemma("all(x in X, P(X=x) <= acc(X))")
def prior_below_accuracy(p: Script) -> None:
    p.use("accuracy-as-maxima", Y="")
    p.use("marginal", Y="")
    with p.each_of(p.goal) as q, q.summing("y <= 1", "P(X=x, ()=y) <= greatest(k in X, P(X=k, ()=y))") as r:
        r.use("greatest", n="size(X)", f="k -> P(X=k, ()=y)")


def _accuracies(p: Script) -> None:
    p.use("accuracy-range", X="S", Y="R")
    p.use("accuracy-range", X="S", Y="")
    p.use("information-markov", X="S", Y="R", Z="")
    p.use("processing-acc", X="S", Y="R", Z="")
    p.use("prior-below-accuracy", X="S")


@lemma("I(S;R) >= -after*log(before) - log(2 - before)", **_GAIN)
def information_from_odds(p: Script) -> None:
    _accuracies(p)
    p.use("tilted-prior", X="S", Y="R", u="1/before", c="before")


@lemma(f"I(S;R) >= {_DIVERGENCE}", **_GAIN, u="after*(1 - before)/(before*(1 - after))")
def information_from_gain(p: Script) -> None:
    """The information is at least the divergence between the chances of guessing rightly after and before."""
    _accuracies(p)
    with p.cases(p.goal, "after = 1 or after < 1") as (certain, uncertain):
        certain.rewrite(certain.use("fano"), p.read("after"), p.read("1"))
        certain.use("min-entropy", X="S", Y="")
        certain.show_rewritten(p.goal, p.read("after"), p.read("1"))
        uncertain.by_form("u >= 1", "(after - before)/(before*(1 - after))")
        uncertain.by_form("1 + (u - 1)*before > 0", "(1 - before)/(1 - after)")
        uncertain.by_form(p.goal, gap(uncertain.use("tilted-prior", X="S", Y="R", u="u", c="before")))


@lemma("I(S;R) >= 2*(after - before)^2/ln(2)", **_GAIN)
def pinsker_for_accuracy(p: Script) -> None:
    _accuracies(p)
    p.use("information-nonnegative", X="S", Y="R", Z="")
    with p.cases(p.goal, "before = 1 or before < 1") as (certain, uncertain):
        certain.show_rewritten(p.goal, p.read("after"), p.read("before"))
        uncertain.use("information-from-gain")
        uncertain.use("binary-pinsker", x="after", y="before")


@lemma("-x*log(y) - (1 - x)*log(1 - y) - H2(x) >= 2*(x - y)^2/ln(2)", "y <= x")
def binary_pinsker(p: Script) -> None:
    p.show(p.goal, calculus)
