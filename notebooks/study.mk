# The rules behind `make reproduce`. The Makefile includes them once the plan has named OUT.

# The plan leaves one parameter file for each notebook to run, and touches it only when it changes.
PLANNED := $(sort $(wildcard $(OUT)/notebooks/*.json))
# The slowest start first, but 09 and 11 only once 08 has filled the caches that they read.
SLOWEST := 08 10 02 03 06 09 11 13 05
PLANNED := $(foreach number,$(SLOWEST),$(filter $(OUT)/notebooks/$(number)%,$(PLANNED))) $(PLANNED)

# A notebook depends on the whole package, less the parts that it is known not to use.
SOURCE := $(shell find eventlib data/examples benchmarks/results -type f ! -name '*.pyc')
ORDERING := eventlib/ordering/% eventlib/study/zhang/% eventlib/study/ours/ordering.py \
	eventlib/news/learned/ordering/% eventlib/data/tuned.json eventlib/data/claims/zhang.toml
CLUSTERING := eventlib/automata/% eventlib/clustering/% eventlib/study/naughton/% \
	eventlib/study/ours/clustering.py eventlib/news/learned/clustering/% eventlib/data/claims/naughton.toml
UNUSED := $(addprefix eventlib/,cli.py study/verify.py \
	$(addprefix study/report/,%.py %.md %.html %.typ %.yml templates/glossary.toml))
OTHER_TASKS := eventlib/news/stories/% eventlib/news/incidents/% benchmarks/%
# The plan notes the tasks that each notebook declares.
only = $(shell grep -lE '"tasks": "($1)"' $(PLANNED) /dev/null)
ONLY_CLUSTERING := $(call only,clustering|agreement)
ONLY_ORDERING := $(call only,ordering|ordering sorting)
unused_by = $(UNUSED) \
	$(if $(filter %/$1.json,$(ONLY_CLUSTERING)),$(ORDERING) $(OTHER_TASKS)) \
	$(if $(filter %/$1.json,$(ONLY_ORDERING)),$(CLUSTERING) $(OTHER_TASKS))

# The report is quick to write, so it is written every time.
study: $(PLANNED:.json=.done)
	@$(PYTHON) -m eventlib.study.report $(OUT)

vpath %.ipynb $(sort $(dir $(wildcard notebooks/*.ipynb notebooks/*/*.ipynb)))

# A stamp records the run, since git sets the times of the committed results.
.SECONDEXPANSION:
$(OUT)/notebooks/%.done: %.ipynb $(OUT)/notebooks/%.json $(INSTALLED) \
		$$(filter-out $$(call unused_by,$$*),$(SOURCE))
	@echo "Running $<"
	@rm -f $@ && touch $@.part
	@$(PYTHON) -m eventlib.study.notebooks $< $(OUT) --planned
	@mv $@.part $@
