PYTHON ?= python3
BIN := .venv/bin
PROTOS := $(wildcard proto/pyramidarena/v1/*.proto)
SERVICES := proto/pyramidarena/v1/referee.proto proto/pyramidarena/v1/rules.proto
STUBS ?= proto
C_FILES := $(wildcard clients/native/*.[ch] engine/*.[ch])
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile

# A test run starts hundreds of Python processes, and each would compile our source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo docs test-docs test test-slow test-clients test-browser test-cluster test-openspiel test-native test-install test-versions soak bench lint proto proto-check proto-breaking

demo: .venv/installed
	$(BIN)/arena run examples/demo.toml --out demo-results --fresh

test: .venv/installed-test
	$(PYTEST) -m "not slow"

test-slow: .venv/installed-test
	$(PYTEST) -m slow

test-clients: .venv/installed-dev
	$(BIN)/pytest -q tests/clients

test-browser: .venv/installed-dev
	$(BIN)/pytest -q tests/web/browser

test-cluster: .venv/installed-dev
	$(BIN)/pytest -q tests/play/cluster

test-openspiel: .venv/installed-dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 2 tests/openspiel

test-native: .venv/installed-dev
	bash .ci/native

# Any warning fails the build, such as one for a broken link or anchor.
docs: .venv/installed-docs
	$(BIN)/python -m support.manual
	rm -rf site
	$(BIN)/sphinx-build -q -W -c docs . site

test-docs: docs .venv/installed-dev
	$(BIN)/pytest -q tests/manual/browser

test-install:
	PYTHON=$(PYTHON) bash .ci/install

test-versions:
	PYTHON=$(PYTHON) bash .ci/versions

KILLS ?= 100
soak: .venv/installed-test
	$(BIN)/python -m tests.soak --kills $(KILLS)
	$(BIN)/python -m tests.ladder.soak --kills $$(( ($(KILLS) + 1) / 2 ))

bench: .venv/bench/installed
	.venv/bench/bin/python -m benchmarks $(ONLY)

lint: .venv/installed-dev proto-check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint

proto: .venv/installed-dev
	$(BIN)/python -m grpc_tools.protoc -Iproto --python_out=$(STUBS) --pyi_out=$(STUBS) $(PROTOS)
	$(BIN)/python -m grpc_tools.protoc -Iproto --grpc_python_out=$(STUBS) $(SERVICES)

proto-check: .venv/installed-dev
	@fresh=$$(mktemp -d) && trap 'rm -rf "$$fresh"' EXIT && $(MAKE) -s proto STUBS=$$fresh && \
	diff -r -x '*.proto' -x __init__.py -x __pycache__ -x py.typed $$fresh/pyramidarena proto/pyramidarena \
	|| { echo "The committed stubs are stale: run 'make proto'."; exit 1; }

# After adding to the protocol, write that file anew with `buf build --exclude-source-info -o`.
proto-breaking: .venv/installed-dev
	$(BIN)/buf breaking --against .ci/released-protocol.binpb

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml hatch_build.py $(C_FILES) | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/installed-%: pyproject.toml hatch_build.py $(C_FILES) | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[$*]'
	@touch $@

# The baselines bring gigabytes of their own dependencies, so they are kept apart.
.venv/bench/installed: pyproject.toml hatch_build.py $(C_FILES) | $(BIN)/python
	$(PYTHON) -m venv .venv/bench
	.venv/bench/bin/python -m pip install -q -e '.[bench]'
	@touch $@
