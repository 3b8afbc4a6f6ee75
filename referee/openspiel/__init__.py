"""The games of OpenSpiel, through one adapter. They need the extra `openspiel`."""
