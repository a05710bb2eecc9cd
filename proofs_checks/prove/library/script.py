"""Writing the outline of a proof in the notation of the language. The routine steps are found, not written."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from proofs_checks.kernel.substitution import at, substitute
from proofs_checks.kernel.theorem import Theorem
from proofs_checks.language.parser import parse
from proofs_checks.language.tree import Claim, Term, call, group
from proofs_checks.prove.draft import Draft
from proofs_checks.prove.routine import routine


class Script(Draft):
    """A draft that takes text. Names given to `let` are abbreviations in all later text."""

    short: dict[str, Term]

    def let(self, **abbreviations: str) -> None:
        for short, meaning in abbreviations.items():
            self.short = {**self.short, short: self.read(meaning)}

    def read(self, text: str) -> Term:
        return substitute(parse(text, proof=True), self.short)

    def have(self, *statements: str) -> None:
        """Show each statement by routine steps."""
        for statement in statements:
            self.show(self.read(statement))

    def by_form(self, statement: str, form: str) -> None:
        """The gap of the statement is `form`, whose sign is evident."""
        self.apply("algebra", claim=self.read(statement), form=self.read(form))

    def use(self, lemma: str, /, **values: str) -> Term:
        """Use an axiom or lemma. A random variable is given as a list of letters: `Y="RT"`."""
        return self.apply(
            lemma, **{key: group(*text) if key[0].isupper() else self.read(text) for key, text in values.items()}
        )

    def put(self, fact: Term | str, *indices: str) -> Term:
        """The instance of an `all` at particular indices."""
        term = self.read(fact) if isinstance(fact, str) else fact
        for index in indices:
            term = self.apply("instance", fact=term, index=self.read(index))
        return term

    def equal(self, function: str, old: str, new: str) -> None:
        """From old = new, conclude function(old) = function(new)."""
        f, before = self.read(function), self.read(old)
        t = self.fresh("t", f, before)
        self.apply("replace", within=call("fun", t, call("=", at(f, before), at(f, t))), old=before, new=self.read(new))

    def rising(self, function: str, ends: str) -> None:
        """The function keeps the order of `ends`, by the sign of its derivative."""
        self.apply("monotone", function=self.read(function), ends=self.read(ends))

    @contextmanager
    def each(self, index: str, statement: str) -> Iterator[Script]:
        """Show the statement for each value of an index, such as `r in R`."""
        with self.opening("for-all", claim=self.read(f"all({index}, {statement})")) as (inner,):
            yield inner

    @contextmanager
    def summing(self, index: str, relation: str) -> Iterator[Script]:
        """Show a relation `<=`, `>=` or `=` for each value of an index, and add them up."""
        with self.each(index, relation) as inner:
            yield inner
        count, function = self.read(f"all({index}, {relation})").args
        k, body = function.args
        f, g = (call("fun", k, side) for side in (body.args[::-1] if body.head == ">=" else body.args))
        self.apply("termwise-equal" if body.head == "=" else "termwise", n=count, f=f, g=g)

    def summed(self, index: str, relation: str) -> None:
        """`summing`, where each term is routine."""
        with self.summing(index, relation):
            pass

    @contextmanager
    def cases(self, statement: str, among: str | Term) -> Iterator[list[Script]]:
        """Show the statement in each case of an `or`."""
        options = self.read(among) if isinstance(among, str) else among
        with self.opening("cases", claim=self.read(statement), among=options) as scripts:
            yield scripts


@dataclass(frozen=True)
class Outline:
    name: str
    statement: str
    given: tuple[str, ...]
    short: dict[str, str]
    steps: Callable[[Script], None]

    def checked(self) -> Theorem:
        short: dict[str, Term] = {}
        for key, meaning in self.short.items():
            short[key] = substitute(parse(meaning, proof=True), short)
        statement, *given = (substitute(parse(text, proof=True), short) for text in (self.statement, *self.given))
        script = Script(Claim(statement, tuple(given)), routine)
        script.short = short
        self.steps(script)
        script.show(script.goal)
        return script.finish(self.name)


OUTLINES: dict[str, Outline] = {}


def lemma(statement: str, *given: str, **short: str) -> Callable[[Callable[[Script], None]], None]:
    """Enter an outline in the library, named after its function. Keywords are abbreviations."""

    def enter(steps: Callable[[Script], None]) -> None:
        name = steps.__name__.replace("_", "-")
        OUTLINES[name] = Outline(name, statement, given, short, steps)

    return enter
