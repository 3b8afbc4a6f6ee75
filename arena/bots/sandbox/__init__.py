"""What a confined bot can see and do."""
