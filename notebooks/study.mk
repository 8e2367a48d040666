# The rules behind `make reproduce`. The Makefile includes them once the plan has named OUT.

# The plan leaves one parameter file for each notebook to run, and touches it only when it changes.
# The slowest start first.
PLANNED := $(sort $(wildcard $(OUT)/notebooks/*.json))
SLOWEST := 14 08 02 15 09 10 07 13 03
PLANNED := $(foreach number,$(SLOWEST),$(filter $(OUT)/notebooks/$(number)%,$(PLANNED))) $(PLANNED)

# A notebook depends on the whole package, less the parts that it is known not to use.
SOURCE := $(shell find eventlib data/examples -type f ! -name '*.pyc')
ORDERING := eventlib/ordering/% eventlib/study/zhang/% eventlib/study/learned_ordering/% \
	eventlib/data/tuned.json eventlib/data/claims/zhang.toml
CLUSTERING := eventlib/automata/% eventlib/clustering/% eventlib/study/naughton/% \
	eventlib/study/learned_clustering/% eventlib/data/claims/naughton.toml
UNUSED := $(addprefix eventlib/,cli.py study/report.py study/pages.py study/templates/% study/verify.py)
named = $(strip $(foreach word,$2,$(findstring $(word),$1)))
unused_by = $(UNUSED) \
	$(if $(call named,$1,naughton clustering),$(ORDERING) eventlib/stories/%) \
	$(if $(call named,$1,zhang ordering),$(CLUSTERING) eventlib/stories/%)

# The report is quick to write, so it is written every time.
study: $(PLANNED:.json=.done)
	@$(PYTHON) -m eventlib.study.report $(OUT)

# A stamp records the run, since git sets the times of the committed results.
.SECONDEXPANSION:
$(OUT)/notebooks/%.done: notebooks/%.ipynb $(OUT)/notebooks/%.json $(INSTALLED) \
		$$(filter-out $$(call unused_by,$$*),$(SOURCE))
	@echo "Running $<"
	@rm -f $@ && touch $@.part
	@$(PYTHON) -m eventlib.study.notebooks $< $(OUT) --planned
	@mv $@.part $@
