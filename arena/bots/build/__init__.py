"""Builds a bot, in a copy or where it lies."""
