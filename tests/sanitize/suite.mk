# make sanitize: the steps, labs and projects under compute-sanitizer, or under cusim's checker.

# Managed memory can hang a GPU, so this lab is checked on the simulator whatever the back end.
SIMULATOR_ONLY := $(filter lab07-managed,$(LABS))
SANITIZED_VARIANT := $(if $(filter gpu,$(BACKEND)),gpu,check)
SANITIZED := $(addprefix build/$(SANITIZED_VARIANT)/,$(filter-out $(SIMULATOR_ONLY),$(call available,$(CHAPTERS)) $(LABS))) \
    $(addprefix build/check/,$(SIMULATOR_ONLY))

sanitize_NEEDS := $(addprefix build/check/,$(STEPS) $(LABS))

.PHONY: sanitize
sanitize: ## run the steps, labs and projects under compute-sanitizer, or the simulator's checker
	+@$(MAKE) $(ALL_CORES) --silent $(SANITIZED)
	@NVCC=$(call quote,$(NVCC)) sh tests/sanitize/sanitize.sh $(SANITIZED)
