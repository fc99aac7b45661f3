# make step04 && ./step04 512M     builds and runs one step
# make deps test                   installs what the tests need, and runs them
# make help                        lists everything else

.DEFAULT_GOAL := all

# Looks for a GPU and nvcc. Sets BACKEND (gpu or sim), NVCC, NVCC_FLAGS, WARNINGS and OpenMP's flags.
include common/make/backend.mk
# The CPU simulator, and its compiler: CUSIMCC.
include common/cusim/cusim.mk

# One source, three ways to build it: for the GPU, for the simulator, and with the simulator's checks.
FLAGS = -Icommon -O3 $(WARNINGS) $(EXTRA_FLAGS)
COMPILE_gpu   = $(NVCC) $(NVCC_FLAGS) $(FLAGS) $(GPU_OPENMP)
COMPILE_sim   = $(CUSIMCC) --fast $(FLAGS) $(SIM_OPENMP)
COMPILE_check = $(CUSIMCC) $(FLAGS) $(SIM_OPENMP)

# step04-giga-scale/main.cu becomes ./step04, step04-giga-scale/labs/axpy.cu ./lab04-axpy,
# and docs/projects/09-transpose/main.cu ./project09.
include common/make/programs.mk
STEPS := $(call chapters,step,step*/main.cu)
LABS := $(call labs,step*/labs/*.cu)
PROJECTS := $(call chapters,project,docs/projects/*/main.cu)
CHAPTERS := $(STEPS) $(PROJECTS)
include common/model/model.mk

.PHONY: all labs projects
all: $(STEPS) ## build all the steps; `make step04` builds one
projects: $(call available,$(PROJECTS)) ## build all the projects of Parts II and III; `make project09` builds one
# The image lab needs a library. It comes last, so that the others are built without it.
labs: $(filter-out lab03-image,$(LABS)) lab03-image ## build all the labs; `make lab04-axpy` builds one

include common/make/setup.mk
include common/grader/grader.mk
include tests/tests.mk
-include docs/docs.mk
include common/make/lint.mk
include common/make/package.mk
