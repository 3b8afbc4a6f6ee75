"""A course: hand-ins, the roster, grades and feedback."""
