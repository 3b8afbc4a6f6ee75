"""Gets ready for every match, and answers no prompt."""

from wire import Wire

for _ in Wire().prompts():
    pass
