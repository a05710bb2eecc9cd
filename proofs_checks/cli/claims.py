"""The command-line arguments that spell a claim, and the exit status of each verdict."""

import argparse
import re
from collections.abc import Sequence
from typing import Any

STATUS = {"proved": 0, "refuted": 1, "undecided": 3}

_OPTION = re.compile(r"--[a-z]{2,}(=.*)?", re.DOTALL)
_FORMULA_SIGNS = frozenset("<>=(≤≥≠")


def add_claim(parser: argparse.ArgumentParser, *, optional: bool = False) -> None:
    """Add CLAIM and --given. Either may start with a minus sign."""
    parser.add_argument(
        "claim", metavar="CLAIM", nargs="?" if optional else None, type=str.strip, help="such as 'H(S|R) <= H(S)'"
    )
    parser.add_argument(
        "--given",
        action="append",
        default=[],
        type=str.strip,
        metavar="CONDITION",
        help="what is assumed, such as 'M = 3' or 'uniform(S)'; may be repeated",
    )
    parse = parser.parse_known_args

    def parse_with_formulas(args: Sequence[str], namespace: Any = None) -> Any:
        return parse([f" {word}" if _is_negative_formula(word) else word for word in args], namespace)

    parser.parse_known_args = parse_with_formulas  # type: ignore[method-assign, assignment]


def _is_negative_formula(word: str) -> bool:
    """Whether argparse would take a formula for an option, which a space in front prevents."""
    return word.startswith("-") and not _OPTION.fullmatch(word) and not _FORMULA_SIGNS.isdisjoint(word)
