#!/bin/sh
# Puts the libraries and the generated stubs in vendor/, so that the bot builds with no network.
# Maven's plug-ins and the stub generators stay out: they are three times the size.
set -e
rm -rf vendor target/lib target/generated-sources
mvn --batch-mode --quiet package
mkdir vendor
cp -R target/lib vendor/lib
cp -R target/generated-sources vendor/stubs
