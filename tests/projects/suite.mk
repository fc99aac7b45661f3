# The projects, run as a student runs them: on the chosen back end, and with the simulator's checks.

# `make test-project09` builds that project alone. Project 19 has its own suite, tests/model.
TESTED_PROJECTS := $(filter-out project19,$(or $(filter $(PROJECTS),$(ONE_CHAPTER)),$(PROJECTS)))
projects_NEEDS := $(foreach variant,$(BACKEND) check,$(TESTED_PROJECTS:%=build/$(variant)/%))
projects_SOURCES := tests/projects/ladders.c

# The table that a GPU prints, from given times: tests/steps/suite.mk defines this variant.
ifneq ($(filter project09,$(TESTED_PROJECTS)),)
TOOLS_given = $(TOOLS_sim)
$(eval $(call variant_rule,given,project09,docs/projects/09-transpose/main.cu))
projects_NEEDS += build/given/project09
endif
