"""Reads, builds and runs bots. Imports run one way: prepare, build, process, sandbox, source."""
