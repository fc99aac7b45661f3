# The profiler, held to a real card's counters.

PROFILED := patterns learners more tensor
build/%/profiler/tensor: private WITH_HOPPER = 1
$(foreach name,$(PROFILED) verdicts,$(call cuda_program,profiler/$(name),tests/profiler/kernels/$(name).cu))

profiler_NEEDS := $(CUSIM_FILES) $(PROFILED:%=build/check/profiler/%) build/check/profiler/verdicts \
    $(foreach number,09 10 11 12 13 14,build/check/project$(number))
profiler_CFLAGS := -Icommon/cusim/include
# As learners write them, which compares int with unsigned.
DELIBERATE_BUGS += tests/profiler/kernels/%

.PHONY: counters
counters: ## record a GPU's counters for the profiler's tests again; needs a Hopper card and Nsight Compute
	$(if $(filter gpu,$(BACKEND)),,$(error this needs a GPU. $(BACKEND_REASON)))
	+@$(MAKE) $(ALL_CORES) --silent $(PROFILED:%=build/gpu/profiler/%)
	for name in $(PROFILED); do \
	    sh tests/profiler/record.sh build/gpu/profiler/$$name >build/gpu/profiler/$$name.csv && \
	    cp build/gpu/profiler/$$name.csv tests/profiler/kernels/ || exit; \
	done
