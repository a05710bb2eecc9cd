"""Fano's inequality with its equality case, and the like upper bounds on entropy and on the Gini index."""

from proofs_checks.prove.library.notation import RANKED, SR, XY
from proofs_checks.prove.library.script import Script, index, lemma

_FANO = {**SR, "fano": "t -> H2(t) + (1 - t)*log(M - 1)"}
_SOME_RESPONSE = (index("j", "size(R)"), "P(R=j) > 0")


def _remainder(p: Script, r: str, top: str) -> dict[str, str]:
    """The entries of a posterior other than the one at `top` form a block of M - 1."""
    p.let(post=f"s -> P(S=s | R={r})")
    for entry in ("1", "post[s]", "eta(post[s])"):
        p.use("single-term", n="M", j=top, f=f"s -> {entry}")
    p.equal("t -> eta(t)", f"a[{r}]", f"post[{top}]")
    return {"n": "M", "w": f"s -> 1 - when(s = {top})", "p": "post", "m": "M - 1", "s": f"1 - a[{r}]"}


@lemma("all(r in R, h[r] <= fano[a[r]])", **_FANO)
def posterior_entropy_bound(p: Script) -> None:
    for name in ("posterior", "posterior-at-most-one", "most-probable", "conditional-accuracy-range"):
        p.use(name, X="S", Y="R")
    with p.each_of(p.goal) as q:
        q.use("even-block", **_remainder(q, "r", "best[r]"))


def _jensen(p: Script, rule: str) -> None:
    p.let(**_FANO)
    p.use("conditional-accuracy-range", X="S", Y="R")
    if "j" in p.scope.names:
        p.put("all(r in R, 0 <= a[r] <= 1)", "j")
    p.use("posterior-entropy-bound")
    p.use("g-convex", m="M")
    p.use("accuracy-as-mean")
    g = "t -> log(M) - H2(t) - (1 - t)*log(M - 1)"
    p.use(rule, Y="R", f=g, a="0", b="1", x="a", g="r -> log(M) - h[r]", m="acc(S|R)")
    p.use("mean-H", X="S", Y="R")
    p.use("total", X="R")


@lemma("H(S|R) <= H2(acc(S|R)) + (1 - acc(S|R))*log(M - 1)")
def fano(p: Script) -> None:
    _jensen(p, "jensen-over-responses")


@lemma("log(M) - H2(acc(S|R)) - (1 - acc(S|R))*log(M - 1) <= I(S;R)", "uniform(S)")
def information_lower_bound(p: Script) -> None:
    p.use("fano")
    p.use("uniform-entropy", X="S")


@lemma("H(S|R) < fano[acc(S|R)]", *_SOME_RESPONSE, "a[j] != acc(S|R)", **_FANO)
def fano_strict_accuracy(p: Script) -> None:
    _jensen(p, "strict-jensen-over-responses")


@lemma(
    "H(S|R) < fano[acc(S|R)]",
    *_SOME_RESPONSE,
    *(index("i", "M"), "P(S=i | R=j) = a[j]"),
    *(index("k", "M"), "k != i", "P(S=k | R=j) != (1 - a[j])/(M - 1)"),
    **_FANO,
)
def fano_strict_remainder(p: Script) -> None:
    p.put(p.use("posterior", X="S", Y="R"), "j")
    p.put(p.use("posterior-at-most-one", X="S", Y="R"), "j")
    p.put(p.use("conditional-accuracy-range", X="S", Y="R"), "j")
    p.use("uneven-block", **_remainder(p, "j", "i"), j="k")
    p.have("h[j] < fano[a[j]]")
    _jensen(p, "strict-jensen-over-responses")


_EVEN = "all(s in S, P(S=s | R=r) = b + (acc(S|R) - b)*when(s = d[r]))"


@lemma(
    "H(S|R) = fano[acc(S|R)]",
    f"all(r in R, {index('d[r]', 'M')} and (P(R=r) = 0 or {_EVEN}))",
    **_FANO,
    b="(1 - acc(S|R))/(M - 1)",
)
def fano_attained(p: Script) -> None:
    """Every posterior has the accuracy on one label d[r], and the rest spread evenly."""
    p.have("b >= 0")
    with p.each("r in R", "P(R=r) = 0 or h[r] = fano[acc(S|R)]") as q:
        with q.cases(q.goal, f"P(R=r) = 0 or {_EVEN}") as (_, even):
            with even.summing("s in S", "eta(P(S=s | R=r)) = eta(b) + (eta(acc(S|R)) - eta(b))*when(s = d[r])") as r:
                r.equal("t -> eta(t)", "P(S=s | R=r)", "b + (acc(S|R) - b)*when(s = d[r])")
                r.have("eta(b + (acc(S|R) - b)*when(s = d[r])) = eta(b) + (eta(acc(S|R)) - eta(b))*when(s = d[r])")
            even.let(spike="sum(s in S, when(s = d[r])*(eta(acc(S|R)) - eta(b)))")
            even.use("single-term", n="M", j="d[r]", f="s -> eta(acc(S|R)) - eta(b)")
            even.by_form("h[r] = fano[acc(S|R)]", "(h[r] - M*eta(b) - spike) + (spike - eta(acc(S|R)) + eta(b))")
    p.use("mean-of-constant", Y="R", f="h", c="fano[acc(S|R)]")
    p.use("mean-H", X="S", Y="R")


@lemma("all(y in Y, sum(j in X, f[q[y, j]]) = sum(x in X, f[P(X=x | Y=y)]))", q=RANKED)
def sorting_keeps_sums(p: Script) -> None:
    with p.each_of(p.goal) as r:
        r.use("permutation", n="size(X)", f="x -> P(X=x | Y=y)", g="x -> f[P(X=x | Y=y)]")


@lemma("all(y in Y, sum(j in X, q[y, j]) = 1 and all(j in X, q[y, j] <= 1))", q=RANKED)
def sorted_posterior(p: Script) -> None:
    p.use("posterior")
    p.use("posterior-at-most-one")
    p.use("sorting-keeps-sums", f="t -> t")
    with p.each_of(p.goal) as r, r.each("j in X", "q[y, j] <= 1") as entry:
        entry.use("rank", n="size(X)", f="x -> P(X=x | Y=y)")
        entry.put("all(x in X, P(X=x | Y=y) <= 1)", "rank(j, x in X, P(X=x | Y=y))")


@lemma(
    "H(X|Y) <= bound[top(c, X|Y)]",
    "c < size(X)",
    **XY,
    q=RANKED,
    bound="t -> H2(t) + t*log(c) + (1 - t)*log(size(X) - c)",
    share="y -> sum(j in X, when(j <= c)*q[y, j])",
)
def list_fano(p: Script) -> None:
    p.use("sorted-posterior")
    p.use("sorting-keeps-sums", f="t -> eta(t)")
    p.use("counting", n="size(X)", j="c")
    p.have("all(j in X, 1 - when(j <= c) >= 0)")
    with p.each("y in Y", "0 <= share[y] <= 1 and h[y] <= bound[share[y]]") as r:
        r.summed("j in X", "when(j <= c)*q[y, j] >= 0")
        r.summed("j in X", "(1 - when(j <= c))*q[y, j] >= 0")
        r.have("share[y] <= 1")
        block = {"n": "size(X)", "p": "j -> q[y, j]"}
        r.use("even-block", **block, w="j -> when(j <= c)", m="c", s="share[y]")
        r.use("even-block", **block, w="j -> 1 - when(j <= c)", m="size(X) - c", s="1 - share[y]")
    p.use("mean-top")
    p.use("mean-H")
    p.use("jensen-over-responses", f="t -> -bound[t]", a="0", b="1", x="share", g="y -> -h[y]", m="top(c, X|Y)")


@lemma("H(X|Y) <= guess(X|Y)*u/ln(2) - log(exp(u) - 1)", "u > 0", **XY, q=RANKED, w="j -> exp(-j*u)*(exp(u) - 1)")
def geometric_gibbs(p: Script) -> None:
    """Gibbs' inequality against the geometric law w on the ranks."""
    p.use("sorted-posterior")
    p.use("sorting-keeps-sums", f="t -> eta(t)")
    p.use("telescope", n="size(X)", f="j -> -exp(-j*u)")
    p.have("sum(j in X, w[j]) <= 1")
    p.let(slack="y -> sum(j in X, j*q[y, j])*u/ln(2) - log(exp(u) - 1) - h[y]")
    with p.each("y in Y", "0 <= slack[y]") as r:
        with r.summing("j in X", "eta(q[y, j]) <= -q[y, j]*log(w[j]) + (w[j] - q[y, j])/ln(2)") as entry:
            entry.use("eta-tangent", x="q[y, j]", y="w[j]")
    p.use("mean-at-least", c="0", f="slack")
    p.use("mean-guess")
    p.use("mean-H")
    p.use("total", X="Y")


@lemma("H(X|Y) <= g*H2(1/g)", "g > 1", g="guess(X|Y)", u="ln(g/(g - 1))")
def entropy_from_guesses(p: Script) -> None:
    p.have("g/(g - 1) > 1")
    p.use("exp", x="g/(g - 1)")
    p.by_form("exp(u) > 1", "(exp(u) - g/(g - 1)) + (g/(g - 1) - 1)")
    p.rewrite(p.use("geometric-gibbs", u="u"), p.read("exp(u)"), p.read("g/(g - 1)"))


@lemma("H(X|Y) >= -log(u)", **XY, u="1 - gini(X|Y)", squares="y -> sum(x in X, P(X=x | Y=y)^2)")
def collision_entropy(p: Script) -> None:
    p.use("posterior")
    p.let(slack="y -> h[y] + log(u) - (1 - squares[y]/u)/ln(2)", post="x -> y -> P(X=x | Y=y)")
    with (
        p.each("y in Y", "0 <= slack[y]") as r,
        r.summing("x in X", "eta(post[x, y]) >= -post[x, y]*log(u) + (post[x, y] - post[x, y]^2/u)/ln(2)") as entry,
    ):
        entry.use("eta-above-parabola", x="post[x, y]", y="u")
    p.use("mean-at-least", c="0", f="slack")
    p.use("mean-gini")
    p.use("mean-H")
    p.use("total", X="Y")
    p.have("sum(y in Y, P(Y=y)*squares[y]) = u")
    p.let(mean="sum(y in Y, P(Y=y)*slack[y])", total="sum(y in Y, P(Y=y))", square="sum(y in Y, P(Y=y)*squares[y])")
    p.by_form(
        p.goal,
        "mean + (H(X|Y) - sum(y in Y, P(Y=y)*h[y])) + (1 - total)*(log(u) - 1/ln(2)) + (u - square)/(u*ln(2))",
    )


@lemma("1 - gini(X|Y) >= 2*(u - v)*acc(X|Y) + 2*v - u^2 - (size(X) - 1)*v^2", **XY)
def gini_tangent(p: Script) -> None:
    """The squared distance of a posterior from (u, v, ..., v) is not negative."""
    p.use("posterior")
    p.use("most-probable")
    p.let(
        post="x -> y -> P(X=x | Y=y)",
        slack="y -> sum(x in X, post[x, y]^2) - 2*(u - v)*a[y] - 2*v + u^2 + (size(X) - 1)*v^2",
    )
    with p.each("y in Y", "0 <= slack[y]") as q:
        q.let(change="x -> (post[x, y] - u)^2 - (post[x, y] - v)^2")
        q.use("single-term", n="size(X)", j="best[y]", f="change")
        q.summed("x in X", "(1 - when(x = best[y]))*(post[x, y] - v)^2 + when(x = best[y])*(post[x, y] - u)^2 >= 0")
    p.use("mean-at-least", c="0", f="slack")
    p.use("mean-gini")
    p.use("mean-acc")
    p.use("total", X="Y")


@lemma("gini(S|R) <= 1 - acc(S|R)^2 - err(S|R)^2/(M - 1)")
def gini_from_accuracy(p: Script) -> None:
    p.use("gini-tangent", X="S", Y="R", u="acc(S|R)", v="err(S|R)/(M - 1)")


@lemma("risk(c, X|Y) <= c and risk(c, X|Y) <= err(X|Y)", **XY)
def risk_at_most(p: Script) -> None:
    p.use("mean-at-least", c="-c", f="y -> -min(c, 1 - a[y])")
    p.use("mean-at-least", c="-1", f="y -> -a[y] - min(c, 1 - a[y])")
    p.use("mean-risk")
    p.use("mean-acc")
