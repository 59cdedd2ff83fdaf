PYTHON ?= python3
LABEL_STUDIO ?= build/label-studio
BIN := .venv/bin
INSTALLED := .venv/installed
DEV_INSTALLED := .venv/dev-installed
PYTEST := $(BIN)/pytest --numprocesses auto --dist loadfile
# Each core has a test process of its own, so numeric threads would only fight over them.
ONE_THREAD := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1

.PHONY: demo test test-services test-label-studio fuzz lint install browser constraints

demo: $(INSTALLED)
	$(BIN)/goldloop demo $(if $(PORT),--port $(PORT))

test: browser $(DEV_INSTALLED)
	$(ONE_THREAD) $(PYTEST) $(ARGS)

# The same tests on a PostgreSQL and a Redis that it starts, less those of models, packaging and single screens.
test-services: browser $(DEV_INSTALLED)
	$(ONE_THREAD) $(BIN)/python -m tests.services $(PYTEST) --ignore tests/learning --ignore tests/analysis \
		--ignore tests/goldloop/test_installed_package.py --ignore tests/browser/test_accessibility.py \
		--ignore-glob 'tests/browser/*_screen.py' -k 'not test_simulate' $(ARGS)

# The server pins another version of its SDK, so it gets an environment of its own.
test-label-studio: $(DEV_INSTALLED)
	test -x $(LABEL_STUDIO)/bin/label-studio || \
		{ $(PYTHON) -m venv $(LABEL_STUDIO) && $(LABEL_STUDIO)/bin/pip install label-studio==1.23.2; }
	$(BIN)/python -m tests.label_studio $(LABEL_STUDIO)

fuzz: $(DEV_INSTALLED)
	GOLDLOOP_FUZZ_EXAMPLES=100 $(BIN)/pytest tests/goldloop/test_api_contract.py

# mypy loads the Django settings, which would otherwise make a data folder for the developer.
lint: $(DEV_INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	GOLDLOOP_HOME=.venv/lint-home $(BIN)/mypy
	$(BIN)/lint-imports

install: $(INSTALLED)

browser:
	@$(PYTHON) tests/browser/chromium.py

# torch goes first, so that no other package pulls in a newer, far larger build.
$(INSTALLED): requirements.txt constraints.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Goldloop needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -c constraints.txt torch
	$(BIN)/pip install -c constraints.txt -e .
	touch $@

$(DEV_INSTALLED): $(INSTALLED) requirements-dev.txt
	$(BIN)/pip install -c constraints.txt -r requirements-dev.txt
	touch $@

# Pins what a new environment gets today. torch keeps its version, and its GPU libraries follow it.
constraints:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/pip install "$$(grep '^torch==' constraints.txt)"
	build/pins/bin/pip install -r requirements.txt -r requirements-dev.txt
	build/pins/bin/pip freeze | sed 's/+cpu$$//' | grep -viE '^(nvidia|cuda|triton)' > build/constraints.txt
	mv build/constraints.txt constraints.txt
