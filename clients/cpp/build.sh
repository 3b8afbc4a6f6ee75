#!/bin/sh
# Compiles every .cpp file in this folder into ./bot.
set -e
compiler=${CXX:-c++}
machine=$("$compiler" -dumpmachine)
case $machine in x86_64*) popcount=-mpopcnt ;; esac

# The native rules are compiled once for each version of them and each kind of machine.
rules=target/pyramid_rules-$machine-$(cat arena/pyramid_rules.[ch] | cksum | cut -d ' ' -f 1).o
if [ ! -f "$rules" ]; then
	mkdir -p target
	"$compiler" -x c -std=c11 -O2 ${popcount:+"$popcount"} -c arena/pyramid_rules.c -o "$rules"
fi
exec "$compiler" -std=c++17 -O2 -Wall -Wextra -pthread -o bot ./*.cpp "$rules"
