"""Sends empty messages in place of an answer."""

from wire import Wire

wire = Wire()
for _ in wire.prompts():
    for _ in range(20_000):
        wire.send(b"")
