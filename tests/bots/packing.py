"""Hand-ins as bytes."""

import io
import tarfile
import zipfile

KIT_BOT = """\
from arenabot import Bot, run

class First(Bot):
    def act(self, turn):
        return turn.legal_actions[0]

run(First)
"""
MANIFEST = 'command = "python bot.py"\n'

_COMPRESSION = {"gz": "gz", "tgz": "gz", "bz2": "bz2", "xz": "xz"}


def packed(name, content):
    """A dict of files becomes the kind of archive that `name` ends in."""
    if not isinstance(content, dict):
        return content if isinstance(content, bytes) else content.encode()
    data = io.BytesIO()
    if name.endswith(".zip"):
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, text in content.items():
                archive.writestr(path, text)
    else:
        compression = _COMPRESSION.get(name.lower().rpartition(".")[2], "")
        with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
            for path, text in content.items():
                member, body = tarfile.TarInfo(path), packed(path, text)
                member.size = len(body)
                archive.addfile(member, io.BytesIO(body))
    return data.getvalue()


def tar_of(files, **header):
    """A plain tar that begins with `files`, and ends with a bare header."""
    odd = tarfile.TarInfo("odd")
    for key, value in header.items():
        setattr(odd, key, value)
    start = packed("a.tar", files).rstrip(b"\0")
    return start + bytes(-len(start) % 512) + odd.tobuf() + bytes(1024)
