"""Each language's usual linter and formatter, on the kits as `arena new` writes them.

They are here because most of them need the stubs and libraries that a build makes.
"""

import shlex
import sys
from pathlib import Path

import pytest

from tests.clients import kits

BIN = shlex.quote(str(Path(sys.executable).parent))
NPX = "npx --yes"
ESLINT = "no-undef no-unused-vars no-unreachable no-dupe-keys no-shadow eqeqeq prefer-const"
NODE_GLOBALS = "process,console,performance,URL,Buffer,WebAssembly,TextEncoder,TextDecoder"
JAVA_FORMAT = "com.spotify.fmt:fmt-maven-plugin:2.25"
TIDY = (
    "bugprone-*,clang-analyzer-*,performance-*,-bugprone-easily-swappable-parameters,"
    "-bugprone-exception-escape,"  # An exception is meant to end the bot, as a crash.
    "-bugprone-random-generator-seed,"  # The referee's seed comes with the match.
    "-bugprone-suspicious-stringview-data-usage,"  # The library takes a length with each text.
    "-performance-avoid-endl,"  # Each answer has to be flushed.
    "-performance-enum-size"
)

LINTERS = {
    "go": ['test -z "$(gofmt -l . | tee /dev/stderr)"', "go vet ./..."],
    "rust": [
        "cargo fmt --check",
        "cargo clippy --quiet --release --target-dir target -- -D warnings",
    ],
    "javascript": [
        f"{NPX} prettier@3.6.2 --check bot.js arena/*.js",
        f"{NPX} eslint@9.39.1 --no-config-lookup --global {NODE_GLOBALS} bot.js arena "
        + " ".join(f"--rule {rule}:error" for rule in ESLINT.split()),
    ],
    "java": [
        f"mvn --batch-mode {JAVA_FORMAT}:check",
        "javac -Xlint:all -Werror -encoding UTF-8 -cp 'target/classes:target/lib/*' -d {scratch} "
        "$(find src/main/java -name '*.java')",
    ],
    "cpp": [
        f"{BIN}/clang-format --style=LLVM --dry-run --Werror bot.cpp "
        "$(ls arena/*.hpp | grep -v observations)",
        f"{BIN}/clang-tidy --quiet '--checks={TIDY}' '--header-filter=.*hpp' "
        "'--warnings-as-errors=*' bot.cpp -- -std=c++17 -Wall -Wextra",
    ],
}


@pytest.mark.parametrize("language", LINTERS)
def test_a_kit_passes_its_linters(starter, searcher, language, tmp_path):
    for folder in (starter(language), searcher(language)):
        for command in LINTERS[language]:
            kits.shell(command.format(scratch=shlex.quote(str(tmp_path))), folder)
