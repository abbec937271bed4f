PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-quick lint test-slow test-image test-browser chromium verify mutate bench

demo: $(READY)
	$(BIN)/pacgrade publish --build out/build --out out/site
	$(BIN)/python demo/sample_class.py out

test: $(READY)
	$(MAKE) --jobs 2 --output-sync lint test-quick

# More workers than cores, since many tests wait for a time limit.
test-quick: $(READY)
	$(BIN)/pytest -q -n $$(($$(nproc) + 2)) --dist loadgroup

# Assignments share their module names, so mypy takes them one at a time.
lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy autograder lib bench demo
	for name in $$(ls assignments); do $(BIN)/mypy assignments/$$name solutions/$$name || exit; done

test-slow: $(READY)
	$(BIN)/pytest -q -m slow

test-image: $(READY)
	$(BIN)/pytest -q -s -m image

test-browser: $(READY) chromium build/pyodide/pyodide.mjs
	$(BIN)/pytest -q -m browser

build/pyodide/pyodide.mjs: $(READY) tests/browser/offline_pyodide.py
	$(BIN)/python tests/browser/offline_pyodide.py $(@D)

# From Debian's packages, which takes root. Elsewhere, put a Chromium or Chrome on PATH yourself.
chromium:
	command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| (apt-get update -qq && apt-get install -qq --yes --no-install-recommends chromium)

verify: $(READY)
	$(BIN)/pacgrade verify

mutate: $(READY)
	$(BIN)/pacgrade verify --mutate

bench: $(READY)
	$(BIN)/python bench/run.py

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -c constraints.txt uv
	$(BIN)/uv pip install -q --python $(BIN)/python -c constraints.txt -e ".[browser,dev,dask,otter-run]"
	touch $@
