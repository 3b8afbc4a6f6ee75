"""Says where a full disk is. The error of a failed write names no file."""

import errno
import os
import shutil
import tempfile
from collections.abc import Sequence

_AS_GOOD_AS_FULL = 2**20


def with_place(error: Exception, arguments: Sequence[str]) -> str:
    """The error's text, with those of the command's paths that have no room, if that is why."""
    if not isinstance(error, OSError) or error.errno not in (errno.ENOSPC, errno.EDQUOT):
        return str(error)
    if error.filename:
        return f"can't write {error.filename}: {error.strerror}"
    words = [argument.removeprefix("--out=") for argument in arguments]
    paths = [*filter(os.path.exists, words), os.getcwd(), tempfile.gettempdir()]
    # A quota does not show in the free space, so any of them may be over one.
    full = paths if error.errno == errno.EDQUOT else filter(_is_full, paths)
    places = " or ".join(dict.fromkeys(full)) or "the file that standard output goes to"
    return f"can't write to {places}: {error.strerror}"


def _is_full(path: str) -> bool:
    disk = os.statvfs(path)
    return shutil.disk_usage(path).free < _AS_GOOD_AS_FULL or disk.f_favail == 0 < disk.f_files
