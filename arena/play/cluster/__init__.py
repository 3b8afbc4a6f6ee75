"""Lends the runner the threads of a Dask cluster, each as one more worker.

In `arena run`: `cluster` watches the scheduler, `machine` looks after one Dask worker, and a
`channel` leads to one of its threads. On a Dask worker: `tasks`, `referee` and `cores`.
"""
