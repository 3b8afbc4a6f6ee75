"""Answers each prompt twice."""

from wire import Wire

wire = Wire()
for prompt in wire.prompts():
    wire.reply(prompt)
    wire.reply(prompt)
