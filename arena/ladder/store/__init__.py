"""A ladder's part of the store. Each class reads through a `Store`, or writes through a writer."""
