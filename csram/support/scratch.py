"""Temporary folders."""

import errno
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from csram.support.errors import InputError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Is removed on leaving. A full disk is named, since a failed write does not say which."""
    root = tempfile.gettempdir()
    try:
        with tempfile.TemporaryDirectory(prefix="csram-") as folder:
            yield Path(folder)
    except OSError as error:
        named = error.filename2 or error.filename or root
        if error.errno not in _NO_ROOM or not str(named).startswith(root):
            raise
        raise InputError(
            f"cannot write in the temporary folder {root}: {error.strerror};"
            " make room there, or set TMPDIR"
        ) from None
