"""A person against built-in bots, refereed like any other match."""
