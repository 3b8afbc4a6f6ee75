"""Summit, an example of a game added to Pyramid Arena."""
