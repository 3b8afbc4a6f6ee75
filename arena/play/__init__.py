"""Fixtures in, records out, on this machine or on Dask. It knows no pairing and no store."""
