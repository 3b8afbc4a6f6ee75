"""A course: hand-ins as course sites give them, rulings on them, grades and feedback."""
