"""Speaks a protocol that does not exist yet."""

from wire import Wire

list(Wire(version=2).prompts())
