"""What a bot's author works with: debug, pack and perft."""
