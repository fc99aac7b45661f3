# The grader, and the targets for students and instructors that use it.

EXERCISE_NAMES := $(patsubst tests/exercises/%/exercise.ini,%,$(wildcard tests/exercises/*/exercise.ini))
# tools/private.sh makes this link from EXERCISES=FOLDER.
PRIVATE_NAMES := $(patsubst build/grader/private/%/exercise.ini,%,$(wildcard build/grader/private/*/exercise.ini))
HARNESS_C := $(wildcard common/grader/harness/*.c common/grader/harness/runtime/*.c)
HARNESS_CU := $(wildcard common/grader/harness/*.cu common/grader/harness/runtime/*.cu)
HARNESS_SIMULATOR := $(wildcard common/grader/harness/simulator/*.c common/grader/harness/simulator/*.cu)
HARNESS_HEADERS := $(wildcard common/grader/harness/*.h common/grader/harness/*/*.h) common/project/counts.h
GRADER_SOURCES := $(wildcard common/base/*.c \
    $(patsubst %,common/grader/%/*.c,cli lms scoring submissions sandbox support))
GRADER_FILES := build/grader/grade build/grader/check/harness.o $(EXERCISE_NAMES:%=build/grader/check/%.o) \
    $(PRIVATE_NAMES:%=build/grader/check/%.o) $(PRIVATE_NAMES:%=build/grader/starters/%.cu)

# The .cu files are built with the checks, like a submission. The C files need none, and run faster.
build/grader/objects/%.o: common/grader/%.c $(HARNESS_HEADERS) build/cusim/command
	@mkdir -p $(@D)
	@$(CUSIM_CC) -std=c11 -D_GNU_SOURCE -O2 -frounding-math -fPIE -U_FORTIFY_SOURCE $(HOST_WARNINGS) -c $< -o $@

build/grader/objects/%.o: common/grader/%.cu $(HARNESS_HEADERS) $(TOOLS_check)
	@mkdir -p $(@D)
	@$(CUSIMCC) $(WARNINGS) -c $< -o $@

HARNESS_C_OBJECTS := $(HARNESS_C:common/grader/%.c=build/grader/objects/%.o)
build/grader/check/harness.o: $(HARNESS_C_OBJECTS) \
    $(patsubst common/grader/%,build/grader/objects/%.o,$(basename $(HARNESS_CU) $(HARNESS_SIMULATOR)))
	@mkdir -p $(@D) && rm -rf build/grader/passed
	@$(CUSIM_CC) -r -nostdlib $^ -o $@

define compile_harness
@mkdir -p $(@D) && rm -f build/grader/passed/$*
@$(CUSIMCC) $(WARNINGS) -Icommon/grader/harness -MMD -MP -MF $(@:.o=.d) -c $< -o $@
endef
build/grader/check/%.o: tests/exercises/%/harness.cu $(HARNESS_HEADERS) $(TOOLS_check)
	$(compile_harness)
build/grader/check/%.o: build/grader/private/%/harness.cu $(HARNESS_HEADERS) $(TOOLS_check)
	$(compile_harness)
-include $(patsubst %,build/grader/check/%.d,$(EXERCISE_NAMES) $(PRIVATE_NAMES))

build/grader/starters/%.cu: build/grader/private/%/solution.cu | build/grader/grade
	@mkdir -p $(@D)
	@build/grader/grade --text $< | awk -v file=$*/solution.cu -f common/grader/tools/starter.awk >$@

# ./grade. build/grader/grade-asan is the same program for `make test-full`, and grade-bench for the benchmark.
CXX_PATH = "$$(command -v $(firstword $(CXX)))"
COMPILE_GRADER = $(CC) -std=c11 -D_GNU_SOURCE -O1 -Icommon $(HOST_WARNINGS) -DHOST_CXX=$(call quote,"$(CXX)") \
    -DHOST_CXX_PATH="\"$$(realpath -s $(CXX_PATH))\"" -DHOST_CXX_TARGET="\"$$(realpath $(CXX_PATH))\"" \
    -DHOST_PREFIX="\"$$(realpath -m $(CXX_PATH)/../..)\""
GRADER_LIBRARIES := jansson archive utf8proc seccomp
GRADER_OBJECTS := $(GRADER_SOURCES:common/%.c=build/grader/program/%.o)
-include $(GRADER_OBJECTS:.o=.d)

build/grader/program/%.o: common/%.c build/cusim/command | $(AFTER_DEPS)
	$(announce_grader)@mkdir -p $(@D)
	@$(COMPILE_GRADER) $(call library_cflags,$(GRADER_LIBRARIES)) -MMD -MP -c $< -o $@
announce_grader = $(info Building the grader, once)$(eval announce_grader :=)

build/grader/grade build/grader/grade-bench: $(GRADER_OBJECTS)
build/grader/grade-asan: $(GRADER_SOURCES) $(GRADER_OBJECTS)
build/grader/grade build/grader/grade-bench:
	@$(COMPILE_GRADER) $^ -o $@ $(call library_flags,$(GRADER_LIBRARIES)) -lm
build/grader/grade-asan:
	@$(COMPILE_GRADER) -g -fsanitize=address,undefined -fno-sanitize-recover=all $(GRADER_SOURCES) -o $@ \
	    $(call library_flags,$(GRADER_LIBRARIES)) -lm

.PHONY: grade grader-files homework try hint homework-gpu starters new-exercise handout gradescope migrate
# A handout made with EX= has its exercises listed in assignment.txt.
ASSIGNED = $(or $(EX),$(foreach list,$(wildcard tests/grader/assignment.txt),$(shell ./grade --text $(list))))
ONLY_EX = $(if $(ASSIGNED),--only $(call quote,$(ASSIGNED)))

link_private = @sh common/grader/tools/private.sh link $(call quote,$(EXERCISES))
# The commands that `make homework` suggests go on with the exercises that it had.
keep_private = $(if $(EXERCISES),$(link_private))
one_exercise = $(call quote,$(or $(EX),$(error name the exercise: make $@ EX=03-any-size)))

grader-files: $(GRADER_FILES)

grade: | $(AFTER_DEPS) ## build the grader: ./grade FILE-OR-FOLDER; EXERCISES=FOLDER adds your own
	$(link_private)
	+@$(MAKE) $(ALL_CORES) --silent grader-files
	@ln -sf build/grader/grade $@
	@sh common/grader/tools/migrate.sh --warn

homework: grade ## copy the starters to homework/, grade them, and name the next; EX=03 narrows it
	@./grade --progress $(ONLY_EX) homework

try: | $(AFTER_DEPS) ## run your answer and see what it prints: make try EX=03-any-size; GDB=1 debugs it
	$(keep_private)
	+@$(MAKE) $(ALL_CORES) --silent grader-files
	@build/grader/grade --try $(one_exercise) $(if $(filter-out 0,$(GDB)),--gdb) homework

hint: build/grader/grade ## the next hint: make hint EX=03-any-size
	$(keep_private)
	@$< --hint $(one_exercise)

exercise_flags = $(if $(filter $(addsuffix -%,$(HOPPER_PROJECTS)),$(notdir $(patsubst %/harness,%,$*))),$(call with_hopper,$(NVCC_FLAGS)),$(NVCC_FLAGS))

# On a GPU the harness wraps three calls, to make the card seem small.
compile_harness_for_gpu = $(need_nvcc)@mkdir -p $(@D) && $(NVCC) $(exercise_flags) -Icommon/grader/harness -c $< -o $@
build/grader/gpu/%.o: %.cu $(HARNESS_HEADERS) $(TOOLS_gpu)
	$(compile_harness_for_gpu)
build/grader/gpu/tests/exercises/%/harness.o: build/grader/private/%/harness.cu $(HARNESS_HEADERS) $(TOOLS_gpu)
	$(compile_harness_for_gpu)

HARNESS_GPU_OBJECTS := $(HARNESS_C_OBJECTS) \
    $(patsubst %.cu,build/grader/gpu/%.o,$(HARNESS_CU) $(wildcard common/grader/harness/gpu/*.cu))
link_for_gpu = $(NVCC) $(exercise_flags) -Icommon $(filter %.cu %.o,$^) -o $@ \
    -Xlinker --wrap=cudaMalloc,--wrap=cudaFree,--wrap=cudaMemGetInfo
.SECONDARY: $(HARNESS_GPU_OBJECTS) $(EXERCISE_NAMES:%=build/grader/gpu/tests/exercises/%/harness.o)

# Built each time, since an answer may have headers of its own.
build/grader/gpu/homework-%: homework/%.cu build/grader/gpu/tests/exercises/%/harness.o $(HARNESS_GPU_OBJECTS) FORCE
	@$(link_for_gpu)
build/grader/gpu/solution-%: tests/exercises/%/solution.cu build/grader/gpu/tests/exercises/%/harness.o $(HARNESS_GPU_OBJECTS)
	@$(link_for_gpu)

homework-gpu: ## run one answer on your own GPU: make homework-gpu EX=03-any-size
	$(if $(filter 1,$(words $(filter $(EX),$(EXERCISE_NAMES) $(PRIVATE_NAMES)))),,$(error name one exercise: make homework-gpu EX=03-any-size))
	$(if $(filter gpu,$(BACKEND)),,$(error this needs a GPU. $(BACKEND_REASON)))
	+@$(MAKE) $(ALL_CORES) --silent build/grader/gpu/homework-$(EX)
	@build/grader/gpu/homework-$(EX)

starters: build/grader/grade
	sh common/grader/tools/starters.sh

new-exercise: ## write a small exercise to edit: make new-exercise EX=03-mine EXERCISES=FOLDER
	@sh common/grader/tools/private.sh new $(call quote,$(EXERCISES)) $(call quote,$(EX))

handout: grade ## pack the course without solutions as build/handout.tar.gz; EX=01,02 picks exercises
	@sh common/grader/tools/pack.sh handout $(call quote,$(EX))

gradescope: grade ## pack Gradescope's autograder as build/gradescope.zip; EX and SEED set the assignment
	@sh common/grader/tools/pack.sh gradescope $(call quote,$(EX)) $(call quote,$(SEED))

migrate: ## move exercises that you added under tests/grader/ to tests/exercises/
	@sh common/grader/tools/migrate.sh

LINT_FLAGS += -Icommon/grader/harness -DHOST_CXX_PATH='"/bin/g++"' -DHOST_CXX_TARGET='"/usr/bin/g++"' -DHOST_PREFIX='"/usr"'
DELIBERATE_BUGS += $(wildcard step*/exercises/*.cu docs/projects/*/exercises/*.cu)
NVCC_EXCLUDE += $(HARNESS_SIMULATOR)
