"""Reading a whole paper file, bundled or the user's own."""

from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from proofs_checks.papers.definitions import Definitions, Sizes
from proofs_checks.papers.entries import Entry, read_entries
from proofs_checks.papers.source import MAX_BYTES, Section, load, suggestion
from proofs_checks.papers.tables import read_tables
from symbolic.errors import InputError

FORMAT = 1
BUNDLED = ("meyen2016", "valverde2018")
MAX_ENTRIES = 10_000  # counting each printed number


@dataclass(frozen=True)
class Paper:
    name: str
    title: str
    authors: str
    published: str
    about: str
    entries: tuple[Entry, ...]


def read_paper(reference: str) -> Paper:
    """The bundled paper of that name, or the file at that path."""
    if reference in BUNDLED:
        content = (files(__package__) / "bundled" / f"{reference}.toml").read_bytes()
        return _paper(reference, load(reference, content))
    try:
        with open(reference, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        advice = "" if Path(reference).suffix else suggestion(reference, BUNDLED)
        raise InputError(f"{reference} is neither a file nor a bundled paper{advice}") from None
    return _paper(Path(reference).stem, load(reference, content))


def _paper(name: str, top: Section) -> Paper:
    if "format" not in top:
        top.fail(f"a paper file starts with the line format = {FORMAT}")
    if top.text("format") != str(FORMAT):
        top.fail(f"this version of infobounds reads format {FORMAT}, not {top.text('format')[:20]}", "format")
    top.allow(("format", "title", "authors", "published", "about", "define", "tables", "entry"))
    heading = top.text("title", "") or name, ", ".join(top.texts("authors")), top.text("published", "")
    about = top.text("about", "")
    definitions = Definitions({}, Sizes()).extended(top.part("define"))
    tables = read_tables(top.part("tables"))
    entries: dict[str, Entry] = {}
    sections: dict[str, Section] = {}
    for section in top.parts("entry"):
        for entry in read_entries(section, definitions, tables):
            for each in filter(None, (entry, entry.correction)):
                if sections.setdefault(each.group, section) is not section or each.id in entries:
                    entry.section.fail(f"the id {each.id} is used twice", "id")
            entries[entry.id] = entry
            if len(entries) > MAX_ENTRIES:
                entry.section.fail(f"a paper has a limit of {MAX_ENTRIES:,} entries")
    if not entries:
        top.fail("there is nothing to verify; each entry starts with the header [[entry]]")
    groups = {entry.group: entry for entry in entries.values()}
    for entry in groups.values():
        for other in entry.see:
            if other not in groups:
                entry.section.fail(f"see: there is no entry {other[:100]}{suggestion(other, groups)}", "see")
    return Paper(name, *heading, about, tuple(entries.values()))
