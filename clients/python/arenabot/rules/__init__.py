"""The rules service, with which a bot in any language looks ahead.

`python -m arenabot.rules -- COMMAND` runs a bot beside a service of its own. It is given nothing of
the match but what the bot sends it.
"""
