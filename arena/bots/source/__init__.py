"""A bot's files: listing them, reading its bot.toml, and hashing its version."""
