# Two programs, each built for both back ends, must print what a real GPU printed. Any GPU can run the
# one in program/, whose answers are in gpu.txt. The one in hopper/ needs sm_90a, and has hopper.txt.

CONFORMANCE_HEADERS := $(wildcard tests/conformance/*.h tests/conformance/*/*.h)

build/%/conformance: tests/conformance/main.cu $(wildcard tests/conformance/program/*.cu) $(CONFORMANCE_HEADERS)
	$(if $(filter gpu,$*),$(need_nvcc))@mkdir -p $(@D)
	$(COMPILE_$*) $(filter %.cu,$^) -o $@
build/%/conformance-hopper: tests/conformance/main.cu $(wildcard tests/conformance/hopper/*.cu) $(CONFORMANCE_HEADERS)
	$(if $(filter gpu,$*),$(need_nvcc))@mkdir -p $(@D)
	$(filter-out $(NVCC_ARCH),$(COMPILE_$*)) $(HOPPER_ARCH) $(filter %.cu,$^) -lcublas -o $@
$(foreach variant,$(VARIANTS),$(eval build/$(variant)/conformance build/$(variant)/conformance-hopper: $(TOOLS_$(variant))))

conformance_NEEDS := $(foreach name,conformance conformance-hopper,$(sort build/$(BACKEND)/$(name) build/sim/$(name) build/check/$(name)))

# Records both again, after a program has gained a question. It needs a Hopper GPU.
.PHONY: record-conformance
record-conformance: build/gpu/conformance build/gpu/conformance-hopper
	for pair in conformance:gpu conformance-hopper:hopper; do \
	    echo "# Recorded on $$(nvidia-smi --query-gpu=name,driver_version --format=csv,noheader | head -n 1 | sed 's/, /, driver /'), nvcc $(NVCC_VERSION)" > build/gpu/answers.txt && \
	    build/gpu/$${pair%:*} >> build/gpu/answers.txt && \
	    cp build/gpu/answers.txt tests/conformance/$${pair#*:}.txt || exit; \
	done
