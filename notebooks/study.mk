# The rules behind `make reproduce`. The Makefile includes them once the plan has named OUT.

# The plan leaves one parameter file for each notebook to run, and touches it only when it changes.
# The slowest start first.
PLANNED := $(wildcard $(OUT)/notebooks/*.json)
PLANNED := $(foreach number,08 02 10 07 09,$(filter $(OUT)/notebooks/$(number)%,$(PLANNED))) $(PLANNED)
PAGES := $(PLANNED:.json=.html)

# A notebook depends on the whole package, less the parts that it is known not to use.
SOURCE := $(shell find eventlib -type f ! -name '*.pyc')
ORDERING := eventlib/ordering/% eventlib/study/zhang/% eventlib/data/tuned.json
CLUSTERING := eventlib/automata/% eventlib/clustering/% eventlib/study/naughton/%
LEARNED_ORDERING := eventlib/ordering/learned/% eventlib/study/learned_ordering/% %/ordering.json
LEARNED_CLUSTERING := eventlib/clustering/learned/% eventlib/study/learned_clustering/% \
	%/violence.json %/cyberattack.json
REPORT := eventlib/study/report.py eventlib/study/templates/%
UNUSED := $(REPORT) eventlib/cli.py eventlib/study/verify.py eventlib/study/lock.py
unused_by = $(UNUSED) \
	$(if $(findstring naughton,$1),$(ORDERING) $(LEARNED_ORDERING) $(LEARNED_CLUSTERING)) \
	$(if $(findstring zhang,$1),$(CLUSTERING) $(LEARNED_CLUSTERING) $(LEARNED_ORDERING)) \
	$(if $(findstring clustering,$1),$(ORDERING) $(LEARNED_ORDERING)) \
	$(if $(findstring ordering,$1),$(CLUSTERING) $(LEARNED_CLUSTERING))

study: $(OUT)/index.html
	@echo "Report: $(abspath $<)"

$(OUT)/index.html: $(PAGES) $(filter $(REPORT),$(SOURCE))
	@$(PYTHON) -m eventlib.study.report $(OUT)

.SECONDEXPANSION:
$(OUT)/notebooks/%.html: notebooks/%.ipynb $(OUT)/notebooks/%.json $(INSTALLED) \
		$$(filter-out $$(call unused_by,$$*),$(SOURCE))
	@echo "Running $<"
	@$(PYTHON) -m eventlib.study.notebooks $< $(OUT) --planned
