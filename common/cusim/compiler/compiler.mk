# Builds cusimcc. It runs on this machine, even when its programs are for another processor.

CUSIM_DRIVER_CC ?= $(CUSIM_CC)
CUSIMCC_FLAGS = -std=gnu11 -D_GNU_SOURCE -O2 -Icommon -iquote common/cusim/compiler -iquote common/cusim $(HOST_WARNINGS) \
    -DHOST_CC=$(call quote,"$(CUSIM_CC)") -DHOST_CXX=$(call quote,"$(CXX)")
CUSIMCC_OBJECTS := $(patsubst common/%.c,build/%.o,$(wildcard common/cusim/compiler/*/*.c))
-include $(CUSIMCC_OBJECTS:.o=.d)

$(CUSIMCC_OBJECTS): build/%.o: common/%.c build/cusim/command
	$(announce_cusim)@mkdir -p $(@D)
	@$(CUSIM_DRIVER_CC) $(CUSIMCC_FLAGS) -MMD -MP -c $< -o $@

# BASE_OBJECTS may be for the other processor, so base/ is compiled again, and the parser of PTX too.
# libstdc++ has the demangler.
$(CUSIMCC): $(CUSIMCC_OBJECTS) $(wildcard common/base/* common/cusim/ptx/syntax/*)
	@mkdir -p $(@D)
	@$(CUSIM_DRIVER_CC) $(CUSIMCC_FLAGS) $(filter %.o %.c,$^) -lstdc++ -o $@

LINT_FLAGS += -iquote common/cusim/compiler -DHOST_CC='"gcc"' -DHOST_CXX='"g++"'
