"""The rules of the games, and the referee of one match."""
