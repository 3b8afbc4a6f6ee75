"""This folder goes on a bot's PYTHONPATH, so it holds nothing but `sitecustomize`."""
