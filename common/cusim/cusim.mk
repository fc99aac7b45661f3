# Builds the simulator under build/cusim, laid out as it is installed: bin/cusimcc, CMake's files in
# share/cusim, and in lib/cusim the headers and the runtime of each mode. Only the public names in those stay visible.

CUSIM_LIBRARY := build/cusim/lib/cusim
CUSIMCC := build/cusim/bin/cusimcc
CUSIM_HEADERS := $(wildcard common/cusim/include/*.h common/cusim/include/*/*.h*) \
    $(shell find common/cusim/include/cuda -type f)
CUSIM_FILES := $(CUSIMCC) $(CUSIM_LIBRARY)/fast.o $(CUSIM_LIBRARY)/checks.o $(CUSIM_LIBRARY)/copiers.ld \
    $(CUSIM_LIBRARY)/libcusim-fast.so $(CUSIM_LIBRARY)/libcusim-checks.so \
    $(patsubst common/cusim/cmake/%,build/cusim/share/cusim/%,$(wildcard common/cusim/cmake/*)) \
    $(CUSIM_HEADERS:common/cusim/%=$(CUSIM_LIBRARY)/%)

# The C compiler that belongs to CXX: g++-13 has gcc-13, and clang++ has clang.
CUSIM_CC ?= $(if $(findstring g++,$(CXX)),$(subst g++,gcc,$(subst clang++,clang,$(CXX))),$(CC))
CUSIM_OBJCOPY = $(shell $(CUSIM_CC) -print-prog-name=objcopy)
CUSIM_FLAGS = -std=gnu11 -D_GNU_SOURCE -O2 -fvisibility=hidden -U_FORTIFY_SOURCE \
    -fPIC -fno-semantic-interposition -ftls-model=initial-exec -Icommon -iquote common/cusim -Icommon/cusim/include $(HOST_WARNINGS) $(CUSIM_EXTRA_FLAGS)
CUSIM_COMMAND = $(CUSIM_CC) $(CUSIM_FLAGS) $(CXX)
$(eval $(call remember,build/cusim/command,CUSIM_COMMAND))

cusim_objects = $(patsubst common/cusim/%.c,build/cusim/%.o,$(wildcard $(1:%=common/cusim/%/*.c)))
RUNTIME_OBJECTS := $(call cusim_objects,core exec ptx ptx/* api api/*)
BASE_OBJECTS := $(patsubst common/%.c,build/cusim/%.o,$(wildcard common/base/*.c))
-include $(patsubst %.o,%.d,$(BASE_OBJECTS) $(RUNTIME_OBJECTS) $(call cusim_objects,tools/*))

build/cusim/base/%.o: common/base/%.c build/cusim/command
	@mkdir -p $(@D)
	@$(CUSIM_CC) $(CUSIM_FLAGS) -MMD -MP -c $< -o $@

build/cusim/%.o: common/cusim/%.c build/cusim/command
	$(announce_cusim)@mkdir -p $(@D)
	@$(CUSIM_CC) $(CUSIM_FLAGS) $(if $(filter %/built_ins.c,$<),-gdwarf-4) -MMD -MP -c $< -o $@

build/cusim/tools/profiler/page.o: $(wildcard common/cusim/tools/profiler/page/*)

announce_cusim = $(info Building the simulator, once, with $(CUSIM_CC))$(eval announce_cusim :=)

# The checks see a program's memcpy through the linker's --wrap. Their own calls must bypass that.
CUSIM_WRAPPED := memcpy memmove memset memcmp fread fwrite sem_post sem_wait \
    $(foreach name,sincos modf frexp remquo exp exp2 log log2 sqrt,$(name) $(name)f)
$(CUSIM_LIBRARY)/checks.o: CUSIM_RENAMES := $(foreach name,$(CUSIM_WRAPPED),--redefine-sym $(name)=__real_$(name))
$(CUSIM_LIBRARY)/checks.o: $(call cusim_objects,tools/hooks tools/checker tools/profiler)
$(CUSIM_LIBRARY)/fast.o: $(call cusim_objects,tools/fast) build/cusim/tools/hooks/host_atomics.o
$(CUSIM_LIBRARY)/fast.o $(CUSIM_LIBRARY)/checks.o: $(BASE_OBJECTS) $(RUNTIME_OBJECTS)
	@mkdir -p $(@D)
	@$(CUSIM_CC) -r -nostdlib $^ -o $@
	@$(CUSIM_OBJCOPY) --localize-hidden $(CUSIM_RENAMES) $@

$(CUSIM_LIBRARY)/copiers.ld: common/cusim/tools/hooks/copiers.ld
	@mkdir -p $(@D) && cp $< $@

$(CUSIM_LIBRARY)/include/%: common/cusim/include/%
	@mkdir -p $(@D) && cp $< $@

build/cusim/share/cusim/%: common/cusim/cmake/%
	@mkdir -p $(@D) && cp $< $@

include common/cusim/compiler/compiler.mk

# Shared libraries with kernels use these, so that a process has one simulated card.
$(CUSIM_LIBRARY)/libcusim-%.so: $(CUSIM_LIBRARY)/%.o $(filter-out %.so %.h %.hpp,$(CUSIM_FILES))
	@$(CUSIMCC) $(if $(filter fast,$*),--fast) --shared-runtime $< -o $@

cusimcc: | $(CUSIM_FILES) ## build the simulator's compiler: ./cusimcc x.cu -o x && ./x
	@ln -sf $(CUSIMCC) $@

LINT_FLAGS += -iquote common/cusim
