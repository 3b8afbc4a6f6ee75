"""Closes its stream, and lives on."""

import time

from wire import Wire

wire = Wire()
next(wire.prompts())
wire.stream.cancel()
time.sleep(600)
