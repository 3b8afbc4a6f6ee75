"""Started by the runner, with the descriptors of its line and an empty folder for its socket."""

import os
import shutil
import sys
from multiprocessing.connection import Connection
from pathlib import Path

# gRPC's own log would garble the progress display. It reads this when it is imported.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")

from arena.execution.worker.main import main

incoming, outgoing, folder = int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3])
try:
    main(Connection(incoming), Connection(outgoing), folder / "referee.sock")
finally:
    shutil.rmtree(folder, ignore_errors=True)
