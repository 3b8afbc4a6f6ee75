"""The supervisor: a small process that stands between a worker and one bot, or one build.

It drains the output, watches the limits, and kills the whole tree when told to, or when the
worker dies. One starts with every bot, so these modules import only the quickest parts of the
standard library: no typing, re, pathlib or dataclasses. `Supervised` is the other end.
"""
