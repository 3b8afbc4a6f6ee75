"""Lends the runner the threads of a Dask cluster, each as one more worker.

In `arena run`: `cluster` watches the scheduler, `host` looks after one Dask worker, and a `line`
is what the runner sees of one thread. On a Dask worker: `tasks`, `referee` and `cores`.
"""
