"""What a bot's author works with: check, debug, new, show and verify."""
