# The book: its blocks, its recordings and its site. docs/writing.md explains them.

.PHONY: book record docs translations translated examples sycl

book: ## rewrite the code and output blocks of the pages from their sources
	@python3 docs/tools/refresh.py $(PAGES)

# Each recording is made in a copy of the checkout, which takes the built simulator along.
record: $(if $(filter sim,$(or $(ON),$(BACKEND))),$(CUSIM_FILES)) ## record the output that the pages lack; ONLY=all or ONLY='NAME...' records again
	@python3 docs/tools/record.py $(or $(ON),$(BACKEND)) $(ONLY)

docs: $(PROJECTS:%=build/check/%) ## build the book as a site: build/docs/index.html
	@python3 docs/tools/build_site.py $(PROJECTS)

translations: ## list the Korean pages that are behind the English, with what has changed
	@python3 docs/tools/korean.py

translated: ## record that PAGES=docs/ko/step01.md matches the English again
	@python3 docs/tools/korean.py --stamp $(or $(PAGES),$(error Name the pages: make $@ PAGES=docs/ko/step01.md))

# docs/examples/memset.cu becomes ./example-memset, as a lab does.
EXAMPLES := $(foreach file,$(wildcard docs/examples/*.cu),$(call program,example-$(basename $(notdir $(file))),$(file)))
examples: $(EXAMPLES) ## build the chapters' small programs; `make example-memset` builds one

# The appendix on Python.
PROGRAMS += libaxpy.so
libaxpy.so: docs/python/axpy.cu $(TOOLS_$(VARIANT)) build/choice
	$(announce)$(COMPILE_$(VARIANT)) -shared -Xcompiler -fPIC $< -o $@

# The appendix on SYCL. Intel's icpx, or SYCL=acpp SYCL_FLAGS= for AdaptiveCpp.
SYCL ?= icpx
SYCL_FLAGS ?= -fsycl
TIDY_EXCLUDE += docs/sycl/%

SYCL_COMMAND = $(SYCL) $(SYCL_FLAGS) -std=c++17 -O2 $(HOST_WARNINGS)
$(eval $(call remember,build/sycl/command,SYCL_COMMAND))

build/sycl/vec_add: docs/sycl/vec_add.cpp build/sycl/command
	@command -v $(SYCL) >/dev/null || \
	    { echo "There is no SYCL compiler named $(SYCL). docs/sycl.md says how to get one." >&2; exit 1; }
	$(SYCL_COMMAND) $< -o $@

sycl: build/sycl/vec_add ## build and run the appendix's program; needs a SYCL compiler
	@$< small && echo && $< large
