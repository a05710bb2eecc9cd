"""What a check returns."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NoReturn

from proofs_checks import plane, showing
from proofs_checks.language.tree import Claim
from proofs_checks.language.witness import Witness

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from proofs_checks.kernel.theorem import Theorem
    from proofs_checks.proofs.page import Line, Outline


class Proof:
    """A proof that the kernel accepted, written out on demand. `theorem` stays in the process that checked it."""

    def __init__(self, theorem: Theorem, claim: str, given: tuple[str, ...]) -> None:
        self.theorem = theorem
        self._texts = claim, given

    @cached_property
    def _outline(self) -> Outline:
        from proofs_checks.proofs.outline import outline

        return outline(self.theorem)

    @cached_property
    def text(self) -> str:
        """The numbered steps, with the lemmas and rules that they rest on."""
        return self._outline.text()

    @cached_property
    def latex(self) -> str:
        return self._outline.latex()

    @cached_property
    def steps(self) -> list[Line]:
        return list(self._outline.lines)

    @cached_property
    def certificate(self) -> str:
        """JSON that `infobounds recheck` replays."""
        from proofs_checks.proofs.certificate import dumps

        return dumps(self.theorem, *self._texts)

    def __getstate__(self) -> dict[str, Any]:
        return {part: getattr(self, part) for part in ("text", "latex", "steps", "certificate")}


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A verdict with its evidence. It is neither true nor false: read `verdict`."""

    claim: str
    given: tuple[str, ...]
    parsed: Claim
    verdict: Literal["proved", "refuted", "undecided"] = "undecided"
    witness: Witness | None = None  # when refuted
    advice: plane.Advice | None = None  # when a bound between accuracy and information is refuted
    proof: Proof | None = None  # when proved
    tried: tuple[str, ...] = ()  # when undecided
    closest: Witness | None = None  # when undecided: the point that came nearest to being a counterexample
    notes: tuple[str, ...] = ()  # what was cut short

    def __bool__(self) -> NoReturn:
        raise TypeError(f"a result is neither true nor false: read its verdict, which is {self.verdict!r}")

    def __repr__(self) -> str:
        return showing.text(self)

    def _repr_latex_(self) -> str:
        return showing.notebook(self)

    def latex(self, *, digits: int | None = None) -> str:
        """The result as LaTeX for the body of a document that uses amsmath and amssymb."""
        return showing.document(self, digits)

    def plot(self) -> Axes:
        """A bound between accuracy and information, drawn over what tables allow, with its counterexample."""
        plane.require_drawable(self.parsed, "plot()")
        return plane.drawing(self)

    def to_json(self, *, digits: int | None = None) -> dict[str, Any]:
        """What `infobounds check --json` prints."""
        return showing.data(self, digits)
