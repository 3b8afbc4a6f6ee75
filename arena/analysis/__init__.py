"""What each decision of a match was worth, for `arena analyse`, the replay and the feedback."""
