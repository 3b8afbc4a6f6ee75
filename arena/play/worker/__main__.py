"""Started by the runner, with its channel's descriptors and an empty folder for its socket."""

import gc
import os
import sys
from multiprocessing.connection import Connection

# gRPC's own log would garble the progress display. It reads this when it is imported.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
gc.set_threshold(0)  # Importing makes no garbage. `main` turns the collector on again.

from arena.play.worker.main import main  # noqa: E402

main(Connection(int(sys.argv[1])), Connection(int(sys.argv[2])), sys.argv[3])
