#!/bin/sh
# Generates the stubs and compiles the bot: from vendor/ if it is there, or else from the network.
set -e
if [ ! -d vendor ]; then
	export GOFLAGS="$GOFLAGS -mod=mod"
fi
go generate ./pb
go build -buildvcs=false -o bot .
