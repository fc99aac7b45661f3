# Checks on the sources. Each file is a target of its own, so they run side by side, and a second run
# looks only at what changed. tests/tests.mk describes the lists that other fragments add to.

.PHONY: lint lint-all lint-format lint-scripts lint-python format nvcc-all nvcc-each

lint: ## check the format, and run clang-tidy, shellcheck, ruff and mypy; FILES='...' picks the files
	+@$(MAKE) $(ALL_CORES) --keep-going --output-sync lint-all

nvcc-all: ## compile every CUDA file with nvcc, with warnings as errors; needs no GPU
	+@$(need_nvcc)$(MAKE) $(ALL_CORES) --keep-going --output-sync nvcc-each

ifneq ($(filter lint-% format nvcc-each,$(MAKECMDGOALS)),)

ALL_SOURCES := $(shell sh common/make/sources.sh)
CHOSEN := $(if $(FILES),$(filter $(foreach path,$(FILES:./%=%),$(path:/=) $(path:/=)/%),$(ALL_SOURCES)),$(ALL_SOURCES))
$(if $(CHOSEN),,$(error FILES=$(FILES) names no file of the project))

HEADERS := $(filter %.h %.cuh,$(ALL_SOURCES))
C_FAMILY := $(filter %.c %.h %.cu %.cuh %.cpp,$(CHOSEN))
SCRIPTS := $(sort $(filter %.sh,$(CHOSEN)) $(shell awk 'FNR == 1 && /^\#!.*[\/ ](ba)?sh$$/ { print FILENAME } { nextfile }' $(CHOSEN)))
PYTHON := $(filter %.py,$(CHOSEN))
NOTEBOOKS := $(filter %.ipynb,$(CHOSEN))
WORKFLOWS := $(filter .github/workflows/%,$(CHOSEN))
TIDY_SOURCES := $(filter-out $(DELIBERATE_BUGS) $(TIDY_EXCLUDE),$(filter %.c %.cu %.cpp,$(CHOSEN)))
NVCC_SOURCES := $(filter-out $(NVCC_EXCLUDE),$(filter %.cu,$(CHOSEN)))

# Unless told that it has them already, <math.h> brings in C++17's special functions.
# They are half of clang-tidy's time for a small file, and a quarter of nvcc's.
READ_FLAGS = -Icommon -D_GLIBCXX_BITS_SPECFUN_H $(LINT_FLAGS) $(call library_cflags,stb)

# A file under tests/NAME is read with that suite's flags.
suite_of = $(if $(filter tests/%,$1),$(word 2,$(subst /, ,$1)))

lint-all: lint-python lint-scripts lint-format $(TIDY_SOURCES:%=build/lint/passed/%)
	@echo "lint: clean ($(words $(CHOSEN)) files, $(words $(TIDY_SOURCES)) through clang-tidy)"

lint-format:
	@$(if $(C_FAMILY),clang-format --dry-run -Werror $(C_FAMILY))

lint-scripts:
	@$(if $(SCRIPTS),shellcheck --external-sources $(SCRIPTS))
	@$(if $(WORKFLOWS),$(if $(shell command -v actionlint),actionlint,echo "actionlint is missing, so not checked:") $(WORKFLOWS))

lint-python:
	@$(if $(PYTHON)$(NOTEBOOKS),ruff check --quiet --no-cache --line-length 100 $(PYTHON) $(NOTEBOOKS))
	@$(if $(PYTHON),ruff format --quiet --no-cache --line-length 100 --diff $(PYTHON))
	@$(if $(PYTHON),mypy --strict --ignore-missing-imports --no-error-summary --cache-dir build/lint/mypy $(PYTHON))

build/lint/passed/%: % $(HEADERS) .clang-tidy common/make/tidy.sh
	@sh common/make/tidy.sh $< $($(call suite_of,$<)_CFLAGS) $(READ_FLAGS) -Itests/support $(call library_cflags,criterion $(GRADER_LIBRARIES))
	@mkdir -p $(@D) && touch $@

nvcc-each: $(NVCC_SOURCES:%=build/nvcc/%.out)
	@echo "nvcc $(NVCC_VERSION) accepts all $(words $(NVCC_SOURCES)) CUDA files"

# A chapter's program is compiled in full, as `make test-full` compiles every file. The others stop after
# the device's pass, in a quarter of the time. It reads their host code too, and misses only the misuse
# of a __device__ name, so a file that has one also gets the host's front end.
DEVICE_PASS = $(if $(shell grep -lE '__(device__|constant__|CUDA_ARCH__)' $<),-cuda,$(if $(filter tests/%,$<),-ptx,-cubin))
NVCC_STAGE = $(if $(filter-out tests/%,$(filter %/main.cu,$<)),-c,$(DEVICE_PASS))
NVCC_WARNINGS = $(if $(filter $(DELIBERATE_BUGS),$<),-w,-Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror)
# A test program may ask for flags in a comment, such as `// FLAGS -arch=sm_90a`.
OWN_FLAGS = $(patsubst -arch=sm_90a,-arch=compute_90a -code=sm_90a,$(filter -arch% --ex%,$(shell sed -n 's|^// FLAGS ||p' $<) $(HOPPER_FLAG)))
HOPPER_FLAG = $(if $(filter $(foreach number,$(HOPPER_PROJECTS),docs/projects/$(number)-% tests/exercises/$(number)-%),$<),-arch=sm_90a)
NVCC_IDENTITY = $(NVCC) $(NVCC_VERSION)
$(eval $(call remember,build/nvcc/command,NVCC_IDENTITY))

build/nvcc/%.out: % $(HEADERS) build/nvcc/command
	@mkdir -p $(@D)
	@$(NVCC) $(NVCC_HOST) $(if $(filter -arch%,$(OWN_FLAGS)),,-arch=sm_75) $(OWN_FLAGS) $(NVCC_STAGE) $(NVCC_WARNINGS) $(GPU_OPENMP) -O1 $(subst -iquote ,-I,$(READ_FLAGS)) $< -o $@

endif

format: ## rewrite the C and CUDA sources in the project's format
	@clang-format -i $(C_FAMILY)
