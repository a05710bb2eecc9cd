"""When two pieces of text name the same class, and what the usual names of rows and columns mean."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from symbolic.files.numerals import any_number, is_number
from symbolic.files.sheet import listed, quoted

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


def matched(signals: list[str], responses: list[str], notes: list[str]) -> tuple[list[str], list[str]]:
    """The labels, with those of one class made the same on both sides where they differ only by habit."""
    bare = _without_prefixes(signals), _without_prefixes(responses)
    if set(signals).isdisjoint(responses) and not set(bare[0]).isdisjoint(bare[1]):
        notes.append(f"Labels are matched by their ends: {quoted(responses[0])} is {quoted(bare[1][0])}.")
        signals, responses = bare
    spelling = {signal.casefold(): signal for signal in signals}
    respelled = [spelling.get(response.casefold(), response) for response in responses]
    case_is_idle = len(spelling) == len(signals) and len(set(respelled)) == len(responses)
    if (
        case_is_idle
        and respelled != responses
        and (set(signals).isdisjoint(responses) or set(respelled) == set(signals))
    ):
        notes.append("Signals and responses are matched without regard to capitals.")
        responses = respelled
    notes += lookalikes([*signals, *responses])
    answers = set(responses)
    if (unmatched := [s for s in signals if s not in answers]) and len(unmatched) < len(signals):
        notes.append(
            f"No response has the label {listed(map(quoted, unmatched), 5)}, so none is observed to be right there."
        )
    return signals, responses


def _without_prefixes(labels: Sequence[str]) -> list[str]:
    """'cat' for 'Predicted cat', and '1' for R's 'V1' or '[,1]', if every label is so and they stay distinct."""
    bare = [match[match.lastindex or 0] for label in labels if (match := _PREFIX.fullmatch(label))]
    return bare if len(set(bare)) == len(labels) else list(labels)


def lookalikes(labels: Iterable[str]) -> list[str]:
    """A note if two labels are kept apart that might be one class spelled in two ways."""
    seen: dict[object, str] = {}
    for label in labels:
        plain = unicodedata.normalize("NFKC", label).casefold().strip(".,;:!'\"\u200b") or label
        other = seen.setdefault(any_number(plain) if is_number(plain) else plain, label)
        if other != label:
            return [f"Labels spelled differently, such as {quoted(other)} and {quoted(label)}, are different classes."]
    return []
