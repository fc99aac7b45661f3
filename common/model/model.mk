# Loading and tokenizing, for project 19. This is host C, so one build serves every variant.

MODEL_LIBRARIES := jansson pcre2-8
MODEL_OBJECTS := $(patsubst common/%.c,build/%.o,$(wildcard common/model/*.c))
MODEL_COMMAND = $(CC) -std=c11 -D_GNU_SOURCE -O2 -fPIC -Icommon $(HOST_WARNINGS) -Wno-unknown-pragmas
$(eval $(call remember,build/model/command,MODEL_COMMAND))
-include $(MODEL_OBJECTS:.o=.d)

build/model/%.o: common/model/%.c build/model/command | $(AFTER_DEPS)
	@$(MODEL_COMMAND) $(call library_cflags,$(MODEL_LIBRARIES)) -MMD -MP -c $< -o $@

$(VARIANTS:%=build/%/project19): $(MODEL_OBJECTS)
$(VARIANTS:%=build/%/project19): private WITH_HOPPER = 1

# $(call available,PROGRAMS) leaves out project 19 if its libraries are missing, so that the targets
# for all programs work without `make deps`.
ifneq ($(if $(AFTER_DEPS),,$(filter projects install sanitize,$(MAKECMDGOALS))),)
UNAVAILABLE := $(foreach name,$(MODEL_LIBRARIES),$(if $(call find_library,flags,$(name)),,project19))
$(if $(strip $(UNAVAILABLE)),$(info project19 is left out, since it needs Jansson and PCRE2. `make deps` installs them.))
endif
available = $(filter-out $(UNAVAILABLE),$1)

.PHONY: model
model: | $(AFTER_DEPS) ## download project 19's model (270 MB); MODEL=360M or MODEL=1.7B gets a larger one
	@sh common/model/download.sh common/model/models.txt $(call quote,SmolLM2-$(or $(if $(filter command,$(origin MODEL)),$(MODEL)),135M)-Instruct) build/models
