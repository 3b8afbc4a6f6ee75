"""Is one bot stronger than another? Paired matches, played until a sequential test decides."""
