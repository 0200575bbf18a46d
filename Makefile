PYTHON ?= python3
# Jupyter starts kernels by name, so the environment must come first on the PATH.
RUN := PATH="$(CURDIR)/.venv/bin:$$PATH"
# Written last, so an interrupted install is done again.
READY := .venv/installed-requirements.txt

.PHONY: book test lab pdf bench lint refresh environment

book: environment
	$(RUN) jupyter-book build . --all -W --keep-going -n
	@echo "The book is ready. Open _build/html/index.html in a browser."

test: environment
	$(RUN) python -m pytest

# The root is the whole clone, so that links from a chapter to the glossary work.
lab: environment
	$(RUN) jupyter lab --allow-root --notebook-dir=. notebooks/01-healthy-or-sick.ipynb

pdf: book
	$(RUN) python tools/print_pdf.py _build/html _build/precision-recall-book.pdf

bench: environment
	$(RUN) python tests/benchmarks/labels.py
	$(RUN) python tests/benchmarks/build.py
	$(RUN) python tests/benchmarks/grading.py

lint: environment
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

# Without timings and split outputs, an unchanged chapter gives an unchanged file.
refresh: environment
	$(RUN) jupyter nbconvert --execute --inplace --coalesce-streams \
	  --ExecutePreprocessor.record_timing=False notebooks/*.ipynb

# Matplotlib's first import may report that it is listing fonts, which would fail a notebook.
environment:
	@cmp -s requirements.txt $(READY) || { \
	  $(PYTHON) -c 'import sys; sys.exit("The book needs Python 3.11 or later. Try: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)' && \
	  echo "Creating .venv from requirements.txt. This takes a few minutes." && \
	  $(PYTHON) -m venv --clear .venv && \
	  .venv/bin/python -m pip install --quiet --disable-pip-version-check -r requirements.txt && \
	  .venv/bin/python -c "import matplotlib.pyplot" && \
	  cp requirements.txt $(READY); }
