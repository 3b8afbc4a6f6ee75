"""The native rules as the kits get them: one header and one C file."""

import re
from pathlib import Path

HEADER, SOURCE = "pyramid_rules.h", "pyramid_rules.c"

_OWN_INCLUDE = re.compile(r'^#include "(\w+\.h)"\n', re.MULTILINE)
_HEADING = f'/* Joined by `arena new` from clients/native/. */\n#include "{HEADER}"\n\n'


def joined_library(folder: Path) -> dict[str, bytes]:
    """The contents of `pyramid_rules.h` and `pyramid_rules.c`, given the library's folder."""
    included = {HEADER}

    def text_of(name: str) -> str:
        if name in included:
            return ""
        included.add(name)
        return _OWN_INCLUDE.sub(lambda found: text_of(found[1]), (folder / name).read_text())

    return {HEADER: (folder / HEADER).read_bytes(), SOURCE: (_HEADING + text_of(SOURCE)).encode()}
