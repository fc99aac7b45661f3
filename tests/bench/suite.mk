# make bench and make plots. docs/performance.md has the method.

BENCH_CSV := build/bench/results.csv
BENCH_SOURCES := $(wildcard $(addprefix tests/bench/,measure/*.cu ours/*.cu peers/*.cu)) tests/bench/report/results.c

# The measuring program is built for the simulator too: to time cusim, and to be tested without a GPU.
define bench_rules
BENCH_OBJECTS_$1 := $$(BENCH_SOURCES:tests/bench/%=build/$1/bench/objects/%.o)
-include $$(BENCH_OBJECTS_$1:%=%.d)

build/$1/bench/objects/%.o: tests/bench/% $$(TOOLS_$1)
	$$(if $$(filter gpu,$1),$$(need_nvcc))@mkdir -p $$(@D) && echo "$$(firstword $$(COMPILE_$1)) $$<"
	@$$(call compiler_for,$1) -MMD -MP -MF $$@.d -c $$< -o $$@
$(foreach number,$(HOPPER_PROJECTS),build/$1/bench/objects/projects/$(notdir $(wildcard docs/projects/$(number)-*)).cu.o): private WITH_HOPPER = 1

build/$1/bench/measure: $$(BENCH_OBJECTS_$1)
	@$$(COMPILE_$1) $$^ -o $$@
endef
$(foreach variant,gpu sim,$(eval $(call bench_rules,$(variant))))

$(call cuda_program,bench/usual,tests/bench/programs/usual.cu)
$(call cuda_program,bench/four_streams,tests/bench/programs/four_streams.cu)

# A project's race is a program of its own. It is linked with cuBLAS if it found that library's header.
BENCH_PROJECTS := $(foreach file,$(wildcard tests/bench/projects/*.cu),project$(call number,$(notdir $(file))))
CUBLAS = -lcublas -Xlinker -rpath=$(dir $(realpath $(NVCC)))../lib64
define project_bench_rule
-include build/$1/bench/objects/projects/$2.o.d
build/$1/bench/project$(call number,$2): $(patsubst %,build/$1/bench/objects/%.o,projects/$2 measure/race.cu report/results.c)
	@$$(COMPILE_$1) $$^ -o $$@ $$$$(nm -u $$< | grep -q cublas && echo $$(CUBLAS))
endef
$(foreach variant,gpu sim,$(foreach file,$(wildcard tests/bench/projects/*.cu),\
    $(eval $(call project_bench_rule,$(variant),$(notdir $(file))))))

build/bench/summarize: $(wildcard tests/bench/report/*) common/size.h common/timer.h
	@mkdir -p $(@D)
	@$(CC) -std=c11 -D_GNU_SOURCE -Icommon $(HOST_WARNINGS) $(CFLAGS) $(filter %.c,$^) -o $@ -lm

BENCH_PROGRAMS := build/bench/summarize build/sim/bench/measure build/check/bench/four_streams
BENCH_GPU_PROGRAMS := $(addprefix build/gpu/,bench/measure bench/usual step04 step07 step08 $(BENCH_PROJECTS:%=bench/%))

.PHONY: bench bench-grader plots
bench: ## measure the steps, labs, projects, peers and limits here; SIZE=64M, ONLY=device,project09
	+@$(MAKE) $(ALL_CORES) --silent $(BENCH_PROGRAMS) $(if $(filter gpu,$(BACKEND)),$(BENCH_GPU_PROGRAMS))
	@SIZE=$(call quote,$(SIZE)) ONLY=$(call quote,$(ONLY)) sh tests/bench/bench.sh $(BACKEND) $(BENCH_CSV)

build/grader/grade-bench: tests/bench/grader_usage.c
bench-grader: grade build/grader/grade-bench ## time the grader on generated classes; STUDENTS=100, EX=01-reverse
	@sh tests/bench/grader.sh $(call quote,$(or $(STUDENTS),100)) $(call quote,$(EX))

plots: ## draw the last `make bench` as SVG in build/bench; CSV=FILE and PLOTS=FOLDER change both
	@sh tests/bench/plots/draw.sh $(call quote,$(or $(CSV),$(BENCH_CSV))) $(call quote,$(or $(PLOTS),build/bench))

bench_SOURCES := tests/bench/report/results.c tests/bench/report/summary.c
bench_CFLAGS := -Icommon
bench_NEEDS := $(BENCH_PROGRAMS) $(addprefix build/sim/,bench/usual step04 step07 step08 $(BENCH_PROJECTS:%=bench/%))

# clang-tidy cannot read the launches of an included file. It reads those files on their own.
TIDY_EXCLUDE += tests/bench/ours/%.cu tests/bench/projects/%.cu tests/bench/programs/four_streams.cu

.PHONY: bench-simulator
bench-simulator: $(CUSIM_FILES) ## time cusim's barriers, checks and profiler; BESIDE=PATH adds another cusimcc
	@python3 tests/bench/simulator.py $(CUSIMCC) $(if $(BESIDE),$(call quote,$(BESIDE)))
