"""Whose fault it is when a bot can't be built or started."""

import errno

from arena.model.errors import InputError

MACHINE_ERRNOS = frozenset(
    {errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.ENOMEM}  # out of processes, files or memory
    | {errno.EDQUOT, errno.EIO, errno.ENOSPC, errno.EROFS}  # the disk
)
"""The errors of the machine, for which no bot is blamed."""


class BotFault(InputError):
    """One bot can't play, through a fault in its own files, its bot.toml or its build."""

    def __init__(self, text: str, where: str = "") -> None:
        super().__init__(f"{where}: {text}" if where else text)
        self.cause = text.partition("\n")[0]
        """One line, without the hand-in's path or anything that a build printed."""
