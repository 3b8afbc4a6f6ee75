#!/bin/sh
# Compiles every .cpp file in this folder into ./bot.
exec "${CXX:-c++}" -std=c++17 -O2 -Wall -Wextra -pthread -o bot ./*.cpp
