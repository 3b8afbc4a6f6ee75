"""Pyramid Ball, by Jason Webster: both teams program their moves at once, in secret."""
