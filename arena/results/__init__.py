"""The store, and what is read from it: status, standings and records."""
