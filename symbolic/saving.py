"""Writing a file whole or not at all."""

import os
from pathlib import Path

from symbolic.errors import InputError


def save(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace the file at `path` by `content`. A failure leaves what was there."""
    target = Path(os.path.realpath(path))
    data = content.encode() if isinstance(content, str) else content
    draft = target.parent / f".infobounds-{os.getpid()}.part"
    try:
        if target.exists() and not target.is_file():  # a device or a pipe is written to, never replaced
            target.write_bytes(data)
            return
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
