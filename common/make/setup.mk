# Targets that look after the machine and the checkout.

.PHONY: deps doctor help clean

deps: ## install what the tests, the grader, the image lab and the language model need
	@CC=$(call quote,$(CC)) sh common/make/deps.sh

doctor: ## say what was found on this machine, what is wrong, and how to fix it
	@$(SETTINGS) CC=$(call quote,$(CC)) sh common/make/doctor.sh

help: ## show this list
	@awk -F ':.*## ' '/^[a-z][^ :=]*:.*## / { sub(/%/, "NN", $$1); printf "  make %-18s %s\n", $$1, $$2 }' \
	    $(filter-out %.d,$(MAKEFILE_LIST))
	@echo
	@echo '  BACKEND=gpu or sim      choose the back end yourself'
	@echo '  ARCH=sm_86, NVCC=PATH   choose the machine code, or the toolkit'
	@echo '  CHECK=1                 build for the simulator with its bug checks on'
	@echo '  CHECK=0                 build a project for the simulator without them: fast, but no counts'

# What was downloaded stays: build/deps, from `make deps` without root, the models, and the compilers in build/tools.
clean: ## remove what was built; homework/ is never touched
	rm -rf $(filter-out build/deps build/models build/tools,$(wildcard build/*))
	rm -f $(PROGRAMS) cusimcc grade
	@rmdir build 2>/dev/null || true
