"""`arena tune`: finds better values for a bot's parameters by playing it against itself."""
