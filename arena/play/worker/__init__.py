"""A worker: a process with a referee and its own bots. It takes fixtures and returns records."""
