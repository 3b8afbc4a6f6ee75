"""Builds bots, and runs them as processes, in a sandbox or not."""
