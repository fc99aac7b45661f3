# make test-full: what is too slow, too large or too dependent on other tools for every change.
# Each part can be made alone. A part whose tools are missing fails, and names them.

FULL_PARTS := large lint compilers toolkits refusals aarch64 sanitizers handout browser notebook container debian
FULL_TESTS += $(FULL_PARTS:%=test-full-%)

.PHONY: test-full $(FULL_PARTS:%=test-full-%)
test-full: ## the tests, and then large sizes, deeper lint, other compilers, aarch64, sanitizers, fuzzing, a browser and a bare Debian
	+$(MAKE) -j1 --keep-going test $(FULL_TESTS)

$(FULL_PARTS:%=test-full-%): test-full-%: | $(AFTER_DEPS)
	PYTHON=$(call quote,$(PYTHON3)) bash tests/full/$*.sh
