import sys

from arenabot import run
from arenabot.builtin import builtin

run(builtin(sys.argv[1]))
