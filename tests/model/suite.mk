# Project 19, and its loader and tokenizer. write_tiny_models.py wrote the two tiny models, with transformers.

$(call cuda_program,model-kernels,tests/model/kernels.cu)
$(call cuda_program,model-measure,tests/model/measure.cu)
$(foreach name,kernels measure,$(VARIANTS:%=build/%/model-$(name))): $(MODEL_OBJECTS)

model_NEEDS := $(foreach variant,$(BACKEND) check,build/$(variant)/project19) build/check/model-kernels \
    $(if $(filter gpu,$(BACKEND)),build/gpu/model-kernels)
model_SOURCES := tests/projects/ladders.c
model_OBJECTS := $(MODEL_OBJECTS)
model_LIBRARIES := $(MODEL_LIBRARIES)
model_CFLAGS := -Icommon

# clang-tidy cannot read the launches of an included file.
TIDY_EXCLUDE += tests/model/%.cu

# The rest needs a PYTHON that has torch and transformers, or the published models.
build/model/libmodel.so: $(MODEL_OBJECTS)
	@$(CC) -shared $^ -o $@ $(call library_flags,$(MODEL_LIBRARIES)) -lm

FULL_TESTS += test-full-model
.PHONY: test-full-model bench-model
test-full-model: build/$(BACKEND)/project19 build/model/libmodel.so
	+$(MAKE) model MODEL=135M && $(MAKE) model MODEL=360M
	$(PYTHON3) tests/model/real_models.py $^ $(patsubst %,build/models/SmolLM2-%-Instruct,135M 360M)

bench-model: build/$(BACKEND)/project19 build/$(BACKEND)/model-measure ## on a GPU, race project 19 against PyTorch; on the simulator, against plain C
	$(if $(filter gpu,$(BACKEND)),$(PYTHON3) tests/model/race.py $< $(SHAPES),\
	    $(MAKE) model MODEL=135M && $(word 2,$^) build/models/SmolLM2-135M-Instruct tests/model/prose.txt)
