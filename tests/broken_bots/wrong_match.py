"""Answers for a match that it is not in."""

from wire import Wire

wire = Wire()
for prompt in wire.prompts():
    wire.reply(prompt, match_id="another")
