# The simulator with a learner's own tools: CMake, an editor and Python.

integration_NEEDS := $(CUSIM_FILES) build/check/step03
integration_CFLAGS := -Icommon/cusim/include
integration_LIBRARIES := jansson
DELIBERATE_BUGS += tests/integration/bugs.cu

FULL_TESTS += test-full-editor
.PHONY: test-full-editor
test-full-editor:
	+EVERY_FILE=1 $(MAKE) test-integration FILTER='editor/*'
