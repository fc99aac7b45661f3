# Builds and runs the tests. A folder tests/NAME with test_*.c files is one Criterion program,
# build/tests/NAME, linked with tests/support. Its suite.mk, if it has one, may set
#   NAME_NEEDS       what must be built before it runs: build/$(BACKEND)/step04, build/check/step04 ...
#   NAME_SOURCES     more C files          NAME_OBJECTS    objects built by its own rules
#   NAME_CFLAGS      compiler flags        NAME_LDLIBS     linker flags
#   NAME_LIBRARIES   jansson, stb
# and may add to these lists, of which the last three take make patterns such as tests/x/cases/%
#   FULL_TESTS       targets that `make test-full` also makes
#   LINT_FLAGS       the -I and -D flags that clang-tidy and `make nvcc-all` need to read its files
#   DELIBERATE_BUGS  sources that are wrong on purpose: not given to clang-tidy, and free to warn
#   NVCC_EXCLUDE     .cu files that nvcc is not meant to compile
#   TIDY_EXCLUDE     sources that clang-tidy cannot read

SUITES := $(sort $(patsubst tests/%/,%,$(dir $(wildcard tests/*/test_*.c))))
TEST_CFLAGS = -std=c11 -D_GNU_SOURCE -g $(HOST_WARNINGS) -Itests/support $(CFLAGS)

# The Python for the slow tests that need more than its standard library. lint.mk has a list called PYTHON.
PYTHON3 := $(or $(PYTHON),python3)

include $(sort $(wildcard tests/*/suite.mk))

TEST_COMMAND = $(CC) $(TEST_CFLAGS) $(LDFLAGS)
$(eval $(call remember,build/tests/command,TEST_COMMAND))

SUPPORT_OBJECTS := $(patsubst %.c,build/tests/objects/support/%.o,\
    $(filter-out tests/support/test_%,$(wildcard tests/support/*.c)))

define suite_rules
$1_ALL_OBJECTS := $$(sort $$(SUPPORT_OBJECTS) $$($1_OBJECTS) \
    $$(patsubst %.c,build/tests/objects/$1/%.o,$$(wildcard tests/$1/test_*.c) $$($1_SOURCES)))
-include $$($1_ALL_OBJECTS:.o=.d)

build/tests/$1: $$($1_ALL_OBJECTS)
	@$$(CC) $$(CFLAGS) $$(LDFLAGS) $$^ -o $$@ $$($1_LDLIBS) $$(call library_flags,criterion $$($1_LIBRARIES)) -lm

# The stamp is missing afterwards if anything that the suite needs failed to build.
build/tests/$1.ready: build/tests/$1 $$($1_NEEDS) $$(TOOLS_$$(BACKEND))
	@touch $$@
endef

# Each suite has its own objects, since it has its own flags.
define object_rule
build/tests/objects/$1/%.o: %.c build/tests/command $$(wildcard tests/$1/suite.mk)
	@mkdir -p $$(@D) && echo "$$(CC) $$<"
	@$$(CC) $$(TEST_CFLAGS) $$($1_CFLAGS) $$(call library_cflags,criterion $$($1_LIBRARIES)) -MMD -MP -c $$< -o $$@
endef

$(foreach suite,$(sort support $(SUITES)),$(eval $(call object_rule,$(suite))))
$(foreach suite,$(SUITES),$(eval $(call suite_rules,$(suite))))

# What a test may read from its environment; tests/support/support_project.h wraps it.
TEST_ENVIRONMENT = TEST_ROOT=$(call quote,$(CURDIR)) TEST_BACKEND=$(BACKEND) \
    TEST_NVCC=$(call quote,$(NVCC)) TEST_WERROR=$(call quote,$(WERROR)) \
    $(foreach variant,$(VARIANTS),TEST_COMPILE_$(variant)=$(call quote,$(COMPILE_$(variant))))

# $(call run_suites,SUITES,FILTER) is the recipe that builds those suites and runs them.
define run_suites
$(if $(filter gpu,$(BACKEND)),$(need_nvcc))$(if $(call library_cflags,criterion),)@rm -f $(1:%=build/tests/%.ready)
+@$(MAKE) $(ALL_CORES) --keep-going $(1:%=build/tests/%.ready) || true
@echo $(call quote,$(BACKEND_REASON))
@$(TEST_ENVIRONMENT) sh tests/support/run-suites.sh $(call quote,$2) $1
endef

# The suites that have tests for a chapter: Test(step03, ...), Test(step03_labs, ...) and so on.
chapter_suites = $(sort $(patsubst tests/%/,%,$(dir $(shell grep -l '($1[a-z0-9_]*[,)]' tests/*/test_*.c))))

.PHONY: test $(SUITES:%=test-%) $(CHAPTERS:%=test-%)

test: | $(AFTER_DEPS) ## run every test; `make test-step03` runs one chapter's, `make test-cusim` one folder's
	$(call run_suites,$(SUITES),$(FILTER))

$(SUITES:%=test-%): test-%: | $(AFTER_DEPS)
	$(call run_suites,$*,$(FILTER))

$(CHAPTERS:%=test-%): export ONE_CHAPTER = $*
$(CHAPTERS:%=test-%): test-%: | $(AFTER_DEPS)
	$(call run_suites,$(or $(call chapter_suites,$*),$(error $* has no tests)),$**/*)
