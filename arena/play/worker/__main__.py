"""Started by the runner, with its channel's descriptors and an empty folder for its socket."""

import os
import sys
from multiprocessing.connection import Connection

# gRPC's own log would garble the progress display. It reads this when it is imported.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")

from arena.play.worker.main import main

main(Connection(int(sys.argv[1])), Connection(int(sys.argv[2])), sys.argv[3])
