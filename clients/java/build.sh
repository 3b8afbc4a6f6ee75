#!/bin/sh
# Compiles the bot into target/bot.jar: from vendor/ if it is there, or else from the network.
# `sh build.sh native` compiles the native rules too, which takes a C compiler.
set -e
mkdir -p target

if [ "$1" = native ]; then
	jdk=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')
	case $(uname -m) in x86_64) popcount=-mpopcnt ;; esac
	"${CC:-cc}" -O2 ${popcount:+"$popcount"} -shared -fPIC -DPR_API= -fvisibility=hidden \
		-I "$jdk/include" -I "$jdk/include/linux" -I "$jdk/include/darwin" \
		src/main/c/*.c -o target/libpyramid_rules.so
fi

if [ -d vendor/lib ]; then
	# vendor.sh has left the libraries and the stubs, so the JDK is enough.
	rm -rf target/classes
	find src/main/java vendor/stubs -name '*.java' | sed 's/.*/"&"/' >target/sources
	javac --release 17 -encoding UTF-8 -cp 'vendor/lib/*' -d target/classes @target/sources
	if [ -d src/main/resources ]; then cp -R src/main/resources/. target/classes; fi
	{
		printf 'Class-Path: \n'
		printf '  ../%s\n' vendor/lib/*.jar
	} >target/manifest
	exec jar --create --file target/bot.jar --main-class bot.MyBot --manifest target/manifest -C target/classes .
elif [ -d vendor ]; then
	# The last option makes Maven accept vendor/ whichever mirror it was filled from.
	exec mvn --batch-mode --quiet --offline -Dmaven.repo.local=vendor -Daether.enhancedLocalRepository.trackingFilename=none package
fi
exec mvn --batch-mode --quiet package
