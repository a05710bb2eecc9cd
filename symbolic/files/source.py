"""Opening a path or standard input, and handing it to the reader of its format."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import BinaryIO

import webencodings

from symbolic.errors import InputError
from symbolic.files import delimited, weka
from symbolic.files.limits import MAX_FILE_BYTES, MAX_HELD_BYTES, MAX_LINE_CHARACTERS
from symbolic.files.options import Options
from symbolic.files.sheet import Sheet

FilePath = str | os.PathLike[str]
_HEAD_LINES = 1000
_BLOCK_BYTES = 2**16
_ENCODING_ADVICE = "name its encoding with --encoding (such as cp1252), or save it as UTF-8 CSV or as xlsx"


def display_name(path: FilePath) -> str:
    """What messages call the file."""
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def opened(path: FilePath, options: Options) -> Iterator[Sheet]:
    """The rows of the file. A complaint raised while they are read gets the file's name put before it."""
    try:
        with _binary(path) as stream:
            yield _sheet(stream, options)
    except InputError as error:
        raise InputError(f"{display_name(path)}: {error}") from None
    except OSError as error:
        raise InputError(f"cannot read {display_name(path)}: {error.strerror or error}") from None
    except UnicodeError:
        raise InputError(f"{display_name(path)}: not {options.encoding.upper()} text; {_ENCODING_ADVICE}") from None


def _binary(path: FilePath) -> BinaryIO:
    if path == "-":
        return _held(sys.stdin.buffer)
    if not os.path.isfile(path):
        with open(path, "rb") as pipe:
            return _held(pipe)
    if os.path.getsize(path) > MAX_FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_FILE_BYTES // 2**30} GiB")
    return open(path, "rb")


def _held(stream: BinaryIO) -> BinaryIO:
    data = stream.read(MAX_HELD_BYTES + 1)
    if len(data) > MAX_HELD_BYTES:
        raise InputError(f"more than the limit of {MAX_HELD_BYTES // 2**20} MiB for a pipe; save it to a file")
    return io.BytesIO(data)


def _sheet(stream: BinaryIO, options: Options) -> Sheet:
    signature = stream.read(4)
    stream.seek(0)
    if signature == b"PK\x03\x04":
        from symbolic.files.workbook import read_workbook

        return read_workbook(stream, options)
    if signature == b"\xd0\xcf\x11\xe0":
        raise InputError("this is an old-style (xls) or password-protected workbook; save it as xlsx or CSV")
    if options.sheet is not None:
        raise InputError("--sheet is for xlsx workbooks, and this is not one")
    pieces, encoding = _decoded(stream, options)
    lines = _lines(pieces, options)
    head = list(islice(lines, options.skip + _HEAD_LINES))
    lines = chain(head, lines)
    opening = next((line.strip() for line in head if line.strip() and not line.lstrip().startswith("%")), "")
    if opening.lower().startswith("@relation"):
        return weka.read_arff(lines)
    if any(weka.is_report_line(line) for line in head):
        return weka.read_report(lines)
    if start := delimited.bracket_line(head):
        return delimited.read_brackets(lines, start)
    return replace(delimited.read_delimited(lines, head, options), encoding=encoding.name)


def _decoded(stream: BinaryIO, options: Options) -> tuple[Iterator[str], webencodings.Encoding]:
    """The text in pieces, and its encoding."""
    try:
        "".encode(options.encoding)
    except LookupError:
        raise InputError(f"unknown encoding {options.encoding!r}") from None
    codec = codecs.lookup(options.encoding)
    blocks = iter(partial(stream.read, _BLOCK_BYTES), b"")
    return webencodings.iter_decode(blocks, webencodings.Encoding(codec.name, codec), errors="strict")


def _lines(pieces: Iterator[str], options: Options) -> Iterator[str]:
    """The lines, with the skipped ones made empty so that the rest keep their numbers."""
    for number, line in enumerate(_split(pieces), 1):
        if "\0" in line:
            raise InputError(f"line {number} is not text; {_ENCODING_ADVICE}")
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(f"line {number} is longer than the limit of {MAX_LINE_CHARACTERS:,} characters")
        yield line.lstrip("\ufeff") if number > options.skip else "\n"


def _split(pieces: Iterator[str]) -> Iterator[str]:
    """Whole lines, except that one past the limit is given up as soon as it is."""
    newlines, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
    for piece in pieces:
        *whole, rest = (rest + newlines.decode(piece)).split("\n")
        yield from (line + "\n" for line in whole)
        if len(rest) > MAX_LINE_CHARACTERS:
            break
    if rest:
        yield rest
