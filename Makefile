# `make help` lists the targets and variables. Use nothing newer than GNU make 3.81, as on macOS.

CORPUS =
SEED =
RUNS =
PARAMS =
INPUT =
JOBS = 2
ENVIRONMENT = environment.yml
# With `||`, every make hands this to a shell. A conda that is a shell function sets a variable.
CONDA ?= $(shell command -v micromamba || command -v mamba || command -v conda \
	|| echo "$${MAMBA_EXE:-$$CONDA_EXE}")
CREATE = "$(CONDA)" create --yes --quiet --override-channels --channel conda-forge

VENV := $(CURDIR)/.venv
PYTHON := .venv/bin/python
export EVENTLIB_DATA ?= $(if $(wildcard ../shared/data),$(abspath ../shared/data),$(CURDIR)/data)
export EVENTLIB_CACHE ?= $(CURDIR)/build/cache
export JUPYTER_PREFER_ENV_PATH = 1
# One thread each: notebooks run side by side, and their sums do not depend on the machine's cores.
export OMP_NUM_THREADS = 1
export OPENBLAS_NUM_THREADS = 1
export CORPUS SEED RUNS PARAMS INPUT

INSTALLED := .venv/installed-from-$(notdir $(ENVIRONMENT))
# WordNet may lie in the data folder, so it is looked for once for each such folder.
READY := .venv/wordnet-for-$(firstword $(shell echo "$(EVENTLIB_DATA)" | cksum))
PLAN = $(PYTHON) -m eventlib.study.plan --corpus "$$CORPUS" --seed "$$SEED" --runs "$$RUNS" \
	--parameters "$$PARAMS" --input "$$INPUT"
NO_BENCHMARKS = %/report.py %_gold.py %_weights.py
BENCHMARKS = $(filter-out $(NO_BENCHMARKS),$(sort $(wildcard benchmarks/*.py)))
STUDY = $(MAKE) --no-print-directory -j$(JOBS) study

.PHONY: help setup reproduce study verify paper test lint lab benchmark tune models lock clean \
	wordnet-from-conda
.DELETE_ON_ERROR:

help: ## List the targets and variables
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' Makefile
	@echo
	@echo "With any of these, make reproduce writes to a folder of its own under runs/:"
	@echo "  SEED=1  RUNS=2  PARAMS='alpha=0.01'"
	@echo "  CORPUS=sample, casie, gvc, muc, ceo, conflict, spark, ecbplus, backgrounds, mediqa,"
	@echo "         or a file of labelled articles or of extracts, or a DUC 2002 folder"
	@echo "  INPUT=my/articles  (unlabelled; runs only the notebook for your own articles)"
	@echo "JOBS=2 notebooks run at once. CONDA= builds the environment with pip, even if conda is here."
	@echo "ENVIRONMENT=environment.lock.yml installs the exact versions, and needs conda."

reproduce: $(READY) ## Run the study and build the report
	@folder=$$($(PLAN)) && $(STUDY) OUT="$$folder"

verify: $(READY) ## Run the study again elsewhere, and compare it with figures/
	@rm -rf build/verify
	@folder=$$($(PYTHON) -m eventlib.study.plan --into build/verify) \
		&& EVENTLIB_CACHE="$(CURDIR)/build/verify/cache" $(STUDY) OUT="$$folder"
	@$(PYTHON) -m eventlib.study.verify figures build/verify

paper: $(INSTALLED) ## Write the article, figures/article.pdf, from the committed results
	@$(PYTHON) -m eventlib.study.report.article figures

test: $(READY) ## Run the tests, and every notebook on the sample
	$(PYTHON) -m pytest -q -rfEs -n $(JOBS)

lint: $(INSTALLED) ## Run ruff, mypy and the check of imports
	$(PYTHON) -m ruff check .
	$(PYTHON) -m ruff format --check .
	$(PYTHON) -m mypy
	.venv/bin/lint-imports --no-cache

lab: $(READY) ## Open the notebooks in JupyterLab
	PATH="$(VENV)/bin:$$PATH" $(PYTHON) -m jupyterlab notebooks/00_index.ipynb

benchmark: $(READY) ## Measure speed, memory, and the accuracy of the commands and their parts
	$(PYTHON) -m pip install -q -e '.[benchmark]'
	@failed=; for script in $(BENCHMARKS); do \
		$(PYTHON) $$script || failed="$$failed $$script"; done; \
		test -z "$$failed" || { echo "Failed:$$failed" >&2; exit 1; }

tune: $(READY) ## Choose the two-layer orderer's settings again
	$(PYTHON) -m eventlib fetch ecbplus verbocean
	$(PYTHON) -m eventlib.study.zhang.tune

models: $(READY) ## Train the bundled models again
	$(PYTHON) -m eventlib fetch casie gvc muc ceo ecbplus spark conflict
	$(PYTHON) -m eventlib.study.ours.bundled_models
	$(PYTHON) -m eventlib.study.incident_judge.build
	$(PYTHON) -m eventlib.study.row_judge.fitting

lock: $(INSTALLED) ## Record the installed versions in environment.lock.yml
	$(PYTHON) -m eventlib.study.lock environment.lock.yml

setup: $(READY) ## Only build the environment in .venv/

clean: ## Remove caches and pages; keep .venv/, corpora, runs/ and committed results
	rm -rf build .*_cache figures/*.html figures/docs figures/print
	rm -rf figures/sample figures/your_own_articles
	rm -f figures/notebooks/*.html figures/notebooks/*.json figures/notebooks/*.done*

$(INSTALLED): $(ENVIRONMENT) pyproject.toml
ifneq ($(CONDA),)
	rm -rf .venv && mkdir -p build
	sed -n '/^dependencies:/,$$ s/^  - \([^:]*\)$$/\1/p' $(ENVIRONMENT) > build/packages.txt
	sed -n 's/^      - //p' $(ENVIRONMENT) > build/pip-packages.txt
	$(CREATE) --prefix "$(VENV)" --file build/packages.txt
	$(PYTHON) -m pip install -q -r build/pip-packages.txt
	$(PYTHON) -m pip install -q --no-deps --no-build-isolation -e .
else
	@test "$(ENVIRONMENT)" = environment.yml || { echo "$(ENVIRONMENT) names conda's packages, so it \
	needs micromamba, mamba or conda. Without ENVIRONMENT, pip installs the newest versions." >&2; exit 1; }
	rm -rf .venv
	python3 -m venv .venv
	$(PYTHON) -m pip install -q -e '.[dev]'
	$(PYTHON) -m eventlib fetch spacy-model
endif
	touch $@

$(READY): $(INSTALLED)
	@$(PYTHON) -m eventlib fetch wordnet || $(MAKE) --no-print-directory wordnet-from-conda
	@touch $@

# The last resort, since the package unpacks to 3.5 GB. Only a copy of WordNet is kept.
wordnet-from-conda:
	@test -n "$(CONDA)" || { echo "WordNet needs either NLTK's downloader or conda." >&2; exit 1; }
	@echo "Taking WordNet from conda-forge's nltk_data instead. This takes a few minutes."
	rm -rf build/nltk && mkdir -p build .venv/nltk_data/corpora
	$(CREATE) --prefix "$(CURDIR)/build/nltk" nltk_data
	cp -R build/nltk/lib/nltk_data/corpora/wordnet .venv/nltk_data/corpora/
	rm -rf build/nltk
	$(PYTHON) -m eventlib fetch wordnet

ifdef OUT
include notebooks/study.mk
endif
