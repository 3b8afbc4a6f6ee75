"""`arena check`: builds a bot and tries it as a tournament would."""
