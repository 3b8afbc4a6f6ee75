"""Plays fixtures on workers. It knows nothing of pairings, ratings or the store."""

from arena.runner.runner import Runner
from arena.worker.messages import Job

__all__ = ["Job", "Runner"]
