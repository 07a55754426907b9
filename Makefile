PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(if $(shell command -v $(tool)),$(tool))))
IN_CONDA = $(CONDA) run $(if $(filter %conda,$(CONDA)),--no-capture-output) -p "$(CURDIR)/.conda"
COPY = $(PYTHON) -c "import shutil, sys; shutil.copytree(*sys.argv[1:], dirs_exist_ok=True)"
BOOK ?= data/french/novels/1923_Delly_Dans-les-ruines.sacr

.PHONY: run test bench book lab data environment reproduce retrain release-model
.PRECIOUS: .venv/with-%

run: .venv/with-base
	$(BIN)/lcr resolve examples/la-lettre-du-phare.txt --out out

test: .venv/with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

bench: .venv/with-book $(if $(filter data/%,$(BOOK)),data)
	$(BIN)/python scripts/benchmark.py $(BOOK)

book: data
	$(BIN)/python scripts/build_book.py

lab: .venv/with-lab
	$(BIN)/python scripts/lab.py

data: .venv/with-book
	$(BIN)/python -m lcr.corpus.download

environment: .conda/ready

reproduce: environment
	$(IN_CONDA) python -m lcr.corpus.download
	$(IN_CONDA) dvc repro $(STAGE)

retrain:
	$(MAKE) reproduce STAGE="--force $(STAGE)"

release-model:
	$(COPY) build/lcr/model lcr/models/accurate
	$(COPY) build/lcr_fast/model lcr/models/fast
	$(COPY) build/mscaw/model lcr/models/multilingual
	$(COPY) build/paper/model lcr/models/paper
	$(COPY) build/dialogue lcr/models/dialogue
	$(COPY) build/identities lcr/models/identities

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml requirements.lock | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable ".$(filter-out [base],[$*])"
	touch $@

.conda/ready: environment.yml pyproject.toml
	$(if $(CONDA),,$(error The pipeline needs conda, mamba or micromamba, and none is on the PATH))
	rm -rf .conda
	$(CONDA) env create --quiet --yes --prefix "$(CURDIR)/.conda" --file environment.yml
	touch $@
