"""One referee with its players."""
