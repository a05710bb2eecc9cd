"""Walking through an accepted proof, to learn what each step draws on apart from its side conditions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from proofs_checks.kernel.certificate import Proof, Step
from proofs_checks.kernel.rules import Branch
from proofs_checks.kernel.scope import Scope, parts
from proofs_checks.kernel.theorem import Theorem, conclude, entered, infer, opening
from proofs_checks.language.domain import domain
from proofs_checks.language.tree import Claim, Term, conjuncts


@dataclass(eq=False)
class Fact:
    """A condition or an assumption, or else the conclusion of `step`. `scope` is the one in which it was drawn."""

    statement: Term
    scope: Scope
    step: Step | None = None
    sources: list[Fact] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)

    @property
    def rule(self) -> str | None:
        return self.step.rule if self.step else None

    def term(self, key: str) -> Term:
        assert self.step is not None
        return self.step.terms[key]


@dataclass(eq=False)
class Block:
    """A proof or subproof: what it assumes, the facts that it needs, and those from which its goal is evident."""

    branch: Branch
    assumed: list[Fact]
    facts: list[Fact]
    closing: Fact


def traced(theorem: Theorem) -> Block:
    """The proof of a theorem, without what only shows that terms are defined and indices in range."""
    scope, goal = opening(theorem.claim)
    given = [Fact(condition, scope) for condition in theorem.claim.given]
    for fact in given:
        scope.facts.update((part, fact) for part in parts(fact.statement) if part in scope.facts)
    block = _block(scope, Branch((goal,)), given, theorem.proof, {each.name: each.claim for each in theorem.lemmas})
    needed: set[Fact] = set()
    pending = [block.closing]
    while pending:
        if (fact := pending.pop()) not in needed:
            needed.add(fact)
            pending += [*fact.sources, *(inner.closing for inner in fact.blocks)]
    _keep(block, needed)
    block.assumed = [fact for fact in given if fact in needed]
    return block


def all_facts(block: Block) -> Iterator[Fact]:
    """The facts of a proof and of its subproofs."""
    for fact in block.facts:
        yield fact
        for inner in fact.blocks:
            yield from all_facts(inner)


def _keep(block: Block, needed: set[Fact]) -> None:
    block.facts = [fact for fact in block.facts if fact in needed or fact.rule == "copy"]
    for fact in block.facts:
        for inner in fact.blocks:
            _keep(inner, needed)


def _block(scope: Scope, branch: Branch, assumed: list[Fact], proof: Proof, lemmas: Mapping[str, Claim]) -> Block:
    facts = []
    for step in proof:
        inference = infer(scope, step, lemmas)
        fact = Fact(inference.conclusion, scope.branch(), step)
        side = {need for term in (inference.conclusion, *inference.needs) for need in domain(term)}
        fact.sources = sources(scope, (need for need in inference.needs if need not in side and not _is_range(need)))
        subproofs = list(zip(inference.branches, step.branches, strict=True))
        for inner, steps in subproofs[1:] if step.rule in ("monotone", "convexity") else subproofs:
            assumption = Fact(inner.assumptions[0] if inner.assumptions else fact.statement, fact.scope)
            fact.blocks.append(_block(entered(scope, inner, assumption), inner, [assumption], steps, lemmas))
        conclude(scope, inference, fact)
        facts.append(fact)
    goal = branch.goals[-1]
    return Block(branch, assumed, facts, Fact(goal, scope, sources=sources(scope, [goal])))


def _is_range(need: Term) -> bool:
    return any(part.head == "integer" for part in conjuncts(need))


def sources(scope: Scope, statements: Iterable[Term]) -> list[Fact]:
    """The facts from which the statements are evident."""
    scope.used.clear()
    for statement in statements:
        scope.holds(statement)
    return [tag for tag in dict.fromkeys(scope.used) if isinstance(tag, Fact)]
