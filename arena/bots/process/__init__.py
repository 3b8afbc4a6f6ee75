"""Starts, watches and stops a bot's processes."""
