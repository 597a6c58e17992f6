# The first Python on the path that is new enough; with none, the set-up script says what to install.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && exit; done; echo python3)
BIN := .venv/bin
READY := .venv/.installed

.PHONY: demo test lint bench

demo: $(READY)
	@sh scripts/system-packages.sh demo
	$(BIN)/emberwire demo

test: lint
	@sh scripts/system-packages.sh test
	$(BIN)/pytest

# mypy cannot follow the flat folders into the `emberwire` namespace, so it is shown them through links.
lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@mkdir -p .venv/typed/emberwire
	@for package in protocol server client shaders cli; do ln -sfn ../../../$$package .venv/typed/emberwire/$$package; done
	cd .venv/typed && ../bin/mypy --config-file ../../pyproject.toml --cache-dir ../mypy-cache -p emberwire

bench: $(READY)
	@sh scripts/system-packages.sh bench
	$(BIN)/python bench/run.py

$(READY): pyproject.toml
	@sh scripts/system-packages.sh python $(PYTHON)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
