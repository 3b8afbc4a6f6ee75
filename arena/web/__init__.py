"""The web pages: served live by `arena serve`, and written as files by `arena report`."""
