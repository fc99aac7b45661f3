SOLVED := $(filter $(EXERCISE_NAMES),$(patsubst tests/exercises/%/solution.cu,%,$(wildcard tests/exercises/*/solution.cu)))
grader_NEEDS := $(GRADER_FILES) $(if $(filter gpu,$(BACKEND)),$(SOLVED:%=build/grader/gpu/solution-%))
grader_SOURCES := tests/grader/grading.c
grader_LIBRARIES := jansson seccomp

FULL_TESTS += test-full-grader
.PHONY: test-full-grader
test-full-grader:
	+EVERY_ANSWER=1 $(MAKE) test-grader
