"""Sends an action of eight megabytes."""

from wire import Wire

wire = Wire()
for prompt in wire.prompts():
    wire.reply(prompt, action="S" * 2**23)
