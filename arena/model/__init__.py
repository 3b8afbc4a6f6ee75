"""What every other part speaks of: fixtures, entrants, limits, events and errors."""
