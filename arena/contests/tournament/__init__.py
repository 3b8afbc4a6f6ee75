"""One `arena run`: from settings to stored matches and a leaderboard, resuming what is there."""
