"""Small facts that proofs by Shannon's inequalities cite."""

from proofs_checks.prove.library.script import Script, lemma


@lemma("H(X|Y) >= 0")
def entropy_nonnegative(p: Script) -> None:
    p.use("information-nonnegative", Y="X", Z="Y")


@lemma("log(x) <= log(y)", "x <= y")
def log_rising(p: Script) -> None:
    p.by_form("y/x >= 1", "(y - x)/x")
    p.by_form("log(x) <= log(y)", "log(y/x)")


@lemma("log(x) < log(y)", "x < y")
def log_strictly_rising(p: Script) -> None:
    p.by_form("y/x > 1", "(y - x)/x")
    p.by_form("log(x) < log(y)", "log(y/x)")
