"""When two pieces of text name the same class, and what the usual names of rows and columns mean."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from symbolic.files.numerals import any_number, is_number
from symbolic.files.sheet import quoted

_TRUTH = r"true|truth|actual|reference|ref|observed|obs|gold|target|expected|stimulus|signal|y_?test"
_PREDICTION = r"pred|preds|predicted|predictions?|responses?|y_?hat|y_?pred"
_PREFIX = re.compile(rf"(?:{_TRUTH}|{_PREDICTION})[\s_:.-]+(.+)|[VX](\d+)|\[,?(\d+),?\]", re.IGNORECASE)
_WHOLE = re.compile(r"[-−]?\d{1,30}([.,]0+|(\.\d{1,30})?[eE]\+\d\d)?", re.ASCII)


def canonical(text: str) -> str:
    """A label without accidents of saving: a data frame with a missing value writes the class 1 as 1.0."""
    if not text.isdigit() and _WHOLE.fullmatch(text) and isinstance(value := any_number(text), int):
        return str(value)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def ordered(labels: Iterable[str]) -> list[str]:
    """The distinct labels: numbers by value, then text."""
    return sorted(set(labels), key=lambda label: (0, any_number(label), label) if is_number(label) else (1, 0, label))


def names_truth(text: str) -> bool:
    return _has_word(_TRUTH, text)


def names_prediction(text: str) -> bool:
    return _has_word(_PREDICTION, text)


def names_axis(text: str) -> bool:
    """Whether a corner cell says what the row labels are, as 'true class' or 'row_0' do."""
    return "\\" in text or _has_word(rf"{_TRUTH}|{_PREDICTION}|row_0|index|^class$|^labels?$|^unnamed", text)


def _has_word(words: str, text: str) -> bool:
    return bool(re.search(rf"(?<![a-z])({words})(?![a-z])", text.lower()))


def without_prefixes(labels: Sequence[str]) -> list[str]:
    """'cat' for 'Predicted cat', and '1' for R's 'V1' or '[,1]', if every label is so and they stay distinct."""
    bare = [match[match.lastindex or 0] for label in labels if (match := _PREFIX.fullmatch(label))]
    return bare if len(set(bare)) == len(labels) else list(labels)


def lookalike_notes(labels: Iterable[str]) -> list[str]:
    """A note if two labels are kept apart that might be one class spelled in two ways."""
    seen: dict[object, str] = {}
    for label in labels:
        other = seen.setdefault(any_number(label) if is_number(label) else label.casefold(), label)
        if other != label:
            return [f"Labels spelled differently, such as {quoted(other)} and {quoted(label)}, are different classes."]
    return []
