"""A real ladder, and a made-up one."""
