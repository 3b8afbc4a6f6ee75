"""The line protocol: a bot on the referee's side, plain lines on a program's.

The arena runs it as `python -m arenabot.bridge -- COMMAND`. See docs/reference/line-protocol.md.
"""
