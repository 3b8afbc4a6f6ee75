"""The steps that take a database from each format to the next."""
