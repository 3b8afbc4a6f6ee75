"""Sends bytes that are no message."""

from wire import Wire

wire = Wire()
for _ in wire.prompts():
    wire.send(b"\xff\xff\xff not protobuf")
