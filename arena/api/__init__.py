"""The Python API, which the command line calls too. It prints nothing and handles no signal."""
