"""The copy from which a bot of the user's own plays, and the data files in its version."""
