PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt
# The tests start Python hundreds of times, so it must keep what it compiles.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo install test lint bench lock

demo: install
	$(BIN)/kiosk demo

install: .venv/.product

# The tests fill every core as it is, so the libraries' own threads would only spin. And glibc is told to keep the
# memory of a picture that is freed, since asking the kernel for it again costs more than most work on it.
test: export OPENBLAS_NUM_THREADS = 1
test: export OPENCV_FOR_THREADS_NUM = 1
test: export MALLOC_MMAP_THRESHOLD_ = 32000000
test: export MALLOC_TRIM_THRESHOLD_ = 128000000

# Four at a time even on two cores, since the browser's tests mostly wait.
test: .venv/.tools
	sh tests/install-programs.sh
	$(BIN)/pytest --numprocesses 4 --dist loadfile --no-loadscope-reorder

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Hours in all. `make bench ONLY="latency keys"` runs a few; docs/figures.md lists them, and explains PHOTOS and YOLO.
ONLY ?= replay latency keys drivers following watching streams surveying chips chip_pace reader_counting reader_size pit_load pit_kills \
	pit_size review simulate edges night kills memory fuzz install upgrade $(if $(PHOTOS),reader_photos) $(if $(YOLO),reader_speed)
reader_photos_ARGUMENTS = "$(PHOTOS)"
reader_speed_ARGUMENTS = "$(YOLO)"

bench: .venv/.tools
	sh tests/install-programs.sh
	$(INSTALL) --editable '.[bench]'
	$(foreach name,$(ONLY),$(BIN)/python -m tests.benchmarks.$(name) $($(name)_ARGUMENTS) &&) true

# Pins every package, for all platforms.
lock: .venv/.tools
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --extra bench --no-header --no-annotate \
		--output-file constraints.txt pyproject.toml

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed")'
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

# uv installs so many packages in a quarter of pip's time.
.venv/.tools: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/.product
