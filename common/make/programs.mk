# Rules for the steps, labs and projects. Each is built as build/gpu/NAME, build/sim/NAME or build/check/NAME,
# and the chosen one is copied to ./NAME, so going back to a back end compiles nothing.

VARIANTS := gpu sim check
VARIANT := $(if $(filter 1,$(CHECK)),check,$(BACKEND))

# $(call built,NAMES,VARIANT) is where those programs are built. On the simulator a project shows the
# profiler's counts, which need the checks, so it has them unless CHECK=0. The language model needs speed.
built = $(foreach name,$1,build/$(if $(filter-out %19,$(filter sim-project%,$2-$(name))),$(if $(filter 0,$(CHECK)),sim,check),$2)/$(name))

LIBRARIES_lab03-image := stb

# What a program of each variant depends on besides its source: the tools, and the command line.
TOOLS_gpu := build/gpu/command
TOOLS_sim := build/sim/command $(CUSIM_FILES)
TOOLS_check := build/check/command $(CUSIM_FILES)
COMMAND_gpu = $(COMPILE_gpu) $(NVCC_VERSION)
COMMAND_sim = $(COMPILE_sim) $(CXX)
COMMAND_check = $(COMPILE_check) $(CXX)
$(foreach variant,$(VARIANTS),$(eval $(call remember,build/$(variant)/command,COMMAND_$(variant))))

# A target that sets WITH_HOPPER gets Hopper's own instructions, on the simulator and on that card.
with_hopper = $(patsubst -arch=sm_90,$(HOPPER_ARCH),$(patsubst -gencode=%code=sm_90,$(HOPPER_ARCH),$1))
compiler_for = $(if $(WITH_HOPPER),$(if $(filter gpu,$1),$(call with_hopper,$(COMPILE_gpu)),$(COMPILE_$1) $(HOPPER_ARCH)),$(COMPILE_$1))
HOPPER_PROJECTS := 17 18
$(foreach variant,$(VARIANTS),$(HOPPER_PROJECTS:%=build/$(variant)/project%)): private WITH_HOPPER = 1

# $(call compile,VARIANT) is the recipe that builds $@ from the CUDA file $<.
define compile
$(if $(filter gpu,$1),$(need_nvcc))$(if $(filter $(VARIANT),$1),$(announce))@mkdir -p $(@D)
$(strip $(call compiler_for,$1) -MMD -MP -MF $@.d $< $(filter build/model/%,$^) -o $@ $(call library_flags,$(LIBRARIES_$(@F)) $(if $(filter build/model/%,$^),$(MODEL_LIBRARIES))))
endef

# $(call cuda_program,NAME,SOURCE) adds the rules for build/VARIANT/NAME.
cuda_program = $(foreach variant,$(VARIANTS),$(eval $(call variant_rule,$(variant),$1,$2)))
define variant_rule
build/$1/$2: $3 $$(TOOLS_$1) | $$(AFTER_DEPS)
	$$(call compile,$1)
-include build/$1/$2.d
endef

# $(call program,NAME,SOURCE) also adds ./NAME, to build and to clean, and is that name.
program = $(strip $(call cuda_program,$1,$2) $(eval $(call copy_rule,$1)) $1)
define copy_rule
PROGRAMS += $1
$1: $(call built,$1,$(VARIANT)) build/choice
	$$(announce)cp -f $$< $$@
endef
CHOICE = $(VARIANT) $(SETTINGS) $(BACKEND_REASON)
$(eval $(call remember,build/choice,CHOICE))

# $(call chapters,PREFIX,GLOB) and $(call labs,GLOB) make a program of each file, named by its folder's number.
number = $(firstword $(subst -, ,$(patsubst step%,%,$(filter-out docs projects,$(subst /, ,$1)))))
chapters = $(foreach file,$(sort $(wildcard $2)),$(call program,$1$(call number,$(file)),$(file)))
labs = $(foreach file,$(sort $(wildcard $1)),$(call program,lab$(call number,$(file))-$(basename $(notdir $(file))),$(file)))
