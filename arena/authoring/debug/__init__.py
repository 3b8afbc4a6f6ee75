"""`arena debug`: feeds a recorded match to a bot."""
