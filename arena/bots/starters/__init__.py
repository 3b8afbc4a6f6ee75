"""`arena new`: writes a starter bot."""
