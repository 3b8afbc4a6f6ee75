#!/bin/sh
# Generates the stubs and compiles the bot: from vendor/ if it is there, or else from the network.
if [ -d vendor ]; then
	# The last option makes Maven accept vendor/ whichever mirror it was filled from.
	set -- --offline -Dmaven.repo.local=vendor -Daether.enhancedLocalRepository.trackingFilename=none
fi
exec mvn --batch-mode --quiet "$@" package
