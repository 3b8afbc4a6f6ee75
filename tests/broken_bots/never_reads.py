"""Says hello, and no more."""

import time

from wire import Wire

wire = Wire()
time.sleep(600)
