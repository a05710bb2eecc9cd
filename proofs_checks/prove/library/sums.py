"""Lemmas on finite sums and on single real functions."""

from proofs_checks.prove.library.script import Script, lemma

INDEX = "integer(j) and 1 <= j <= n"


@lemma("f[j] <= sum(k <= n, f[k])", "all(k <= n, f[k] >= 0)", INDEX)
def term_below_sum(p: Script) -> None:
    p.use("single-term")
    p.summed("k <= n", "when(k = j)*f[k] <= f[k]")


@lemma("all(j <= n, f[j] = 0)", "all(k <= n, f[k] >= 0)", "sum(k <= n, f[k]) <= 0")
def zero_sum(p: Script) -> None:
    with p.each("j <= n", "f[j] = 0") as q:
        q.use("term-below-sum")


@lemma("sum(k <= n, when(k <= j)) = j", INDEX)
def counting(p: Script) -> None:
    p.use("telescope", f="k -> min(k, j)")
    with p.summing("k <= n", "when(k <= j) = min(k, j) - min(k - 1, j)") as q:
        with q.cases("when(k <= j) = min(k, j) - min(k - 1, j)", "k <= j or k > j") as (_, above):
            above.use("whole-numbers")
    p.have("min(n, j) = j", "min(0, j) = 0")


@lemma("strictly_convex_on(0, 1, t -> -eta(t))")
def eta_concave(p: Script) -> None:
    pass


@lemma("strictly_convex_on(0, 1, t -> log(m) - H2(t) - (1 - t)*log(m - 1))", "m > 1")
def g_convex(p: Script) -> None:
    pass
