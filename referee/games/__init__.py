"""The built-in games. Each registers through the same entry point as a plug-in."""
