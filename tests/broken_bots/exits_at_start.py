"""Dies before it connects."""

raise SystemExit("no such model: weights.bin")
