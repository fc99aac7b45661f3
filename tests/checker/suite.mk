# The checker, judged from outside. README.md says how.

$(call cuda_program,checker/interpreter,tests/checker/ordering/interpreter.cu)

checker_NEEDS := $(CUSIM_FILES) build/check/checker/interpreter
checker_SOURCES := $(addprefix tests/checker/,marks.c findings.c ordering/generator.c ordering/oracle.c)
checker_CFLAGS := -Icommon/cusim/include

DELIBERATE_BUGS += tests/checker/cases/% tests/checker/stops/%
# The stops need libraries that not every toolkit has.
NVCC_EXCLUDE += tests/checker/stops/% tests/checker/cases/refused/%

.PHONY: compare test-ordering-long
compare: cusimcc ## run the buggy programs on cusim and, given a GPU, plainly and under compute-sanitizer
	@BACKEND=$(BACKEND) NVCC=$(call quote,$(NVCC)) NVCC_FLAGS=$(call quote,$(NVCC_ARCH) $(NVCC_HOST)) \
	    sh tests/checker/compare/compare.sh

FULL_TESTS += test-ordering-long
test-ordering-long:
	ORDERING_SEED=1000 ORDERING_PROGRAMS=10000 $(MAKE) test-checker FILTER='ordering/*'

FULL_TESTS += test-full-checker
.PHONY: test-full-checker
test-full-checker:
	+EVERY_CASE=1 $(MAKE) test-checker
