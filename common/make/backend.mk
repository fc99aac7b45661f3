# Chooses the back end, and defines what the other fragments share.

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: FORCE

define newline


endef

# $(call quote,TEXT) is TEXT as one shell word.
quote = '$(subst ','\'',$1)'

# $(eval $(call remember,FILE,VARIABLE)) keeps the variable's value in FILE. What depends on FILE is
# rebuilt when the value changes, and only then.
define remember
ifneq ($$(shell cat $1 2>/dev/null),$$(strip $$($2)))
$1: FORCE
endif
$1:
	@mkdir -p $$(@D) && printf '%s\n' $$(call quote,$$(strip $$($2))) > $$@
endef

# Other tools leave ARCH=x86_64 and the like in the environment.
ifeq ($(origin ARCH),environment)
ARCH := $(filter sm_%,$(ARCH))
endif

SETTINGS := $(foreach name,BACKEND ARCH NVCC CHECK CXX,$(name)=$(call quote,$($(name))))
ifneq ($(filter-out clean help doctor deps dist model uninstall,$(or $(MAKECMDGOALS),all)),)
# $(shell) turns newlines into spaces, so the script ends each assignment with a bar.
$(eval $(subst |,$(newline),$(shell $(SETTINGS) sh common/make/detect.sh)))
$(if $(FOUND_ERROR),$(error $(FOUND_ERROR)))
endif

override BACKEND := $(or $(FOUND_BACKEND),sim)
override NVCC := $(FOUND_NVCC)

HOST_WARNINGS := -Wall -Wextra -Wformat-security $(if $(filter 1,$(WERROR)),-Werror)
WARNINGS := $(addprefix -Xcompiler ,$(HOST_WARNINGS))
# wgmma needs this form: with -arch=sm_90a, nvcc also builds for plain sm_90, and fails.
HOPPER_ARCH := -gencode=arch=compute_90a,code=sm_90a
NVCC_FLAGS := $(strip $(NVCC_ARCH) $(NVCC_HOST) $(if $(filter 1,$(WERROR)),-Werror all-warnings))

# $(announce), in a recipe, says which back end was chosen and why, once for each run of make.
announce = $(info $(BACKEND_REASON))$(eval announce :=)

# $(need_nvcc), in a recipe, stops with the cause and its remedy when nvcc cannot be used.
need_nvcc = $(if $(NVCC_PROBLEM),$(error $(NVCC_PROBLEM)))

# $(call library_flags,criterion jansson stb), last in a recipe's command, compiles and links against
# those libraries; library_cflags only compiles. A rule that uses them lists `| $(AFTER_DEPS)`, so
# that `make -j deps test` installs first. Each library is looked for once.
find_library = $(eval $1_of_$2 := $$(shell CC=$$(call quote,$$(CC)) sh common/make/library.sh $1 $2))$($1_of_$2)
library = $(foreach name,$2,$(or $($1_of_$(name)),$(call find_library,$1,$(name)),\
    $(error $@ needs the $(name) library, which is not installed. Run: make deps)))
library_cflags = $(call library,cflags,$1)
library_flags = $(call library,flags,$1)
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

# $(MAKE) $(ALL_CORES) uses every core, unless the user has chosen a number with -j.
ALL_CORES = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN))
