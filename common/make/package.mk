# The tarball, and installing.

PREFIX ?= /usr/local
DIST_NAME := cuda-c-tutorial

# Not $(abspath), which splits at spaces. A shell such as dash hands over PREFIX=~/x unexpanded.
INSTALL_ROOT = $(call quote,$(DESTDIR)$(if $(filter ~ ~/%,$(firstword $(PREFIX))),$(HOME)$(PREFIX:~%=%),$(PREFIX)))

.PHONY: dist install uninstall

dist: ## pack the sources as build/cuda-c-tutorial.tar.gz
	@mkdir -p build
	sh common/make/sources.sh | tar --create --gzip --file build/$(DIST_NAME).tar.gz \
	    --owner 0 --group 0 --transform 's,^,$(DIST_NAME)/,S' --verbatim-files-from --files-from -

INSTALLED := $(call built,$(call available,$(CHAPTERS)),$(BACKEND))
install: $(INSTALLED) $(CUSIM_FILES) ## install the steps, the projects, cusimcc and the headers under PREFIX (/usr/local)
	@sh common/make/install.sh install $(INSTALL_ROOT) $(INSTALLED)

uninstall: ## remove what `make install` put under PREFIX
	@sh common/make/install.sh uninstall $(INSTALL_ROOT)
