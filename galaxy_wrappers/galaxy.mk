# Galaxy and planemo take 1.4 GB and pin other versions than enhound, so each has its own environment.
GALAXY_HOME ?= $(HOME)/.cache/enhound-galaxy
GALAXY_DATA ?= $(GALAXY_HOME)/data
GALAXY_PORT ?= 8080
GALAXY_TESTS ?= galaxy_wrappers/enhound_*.xml galaxy_wrappers/workflows/*.gxwf.yml \
	tests/front_ends/test_galaxy_server.py tests/front_ends/test_galaxy_studies.py
GALAXY_VERSION := 26.1.1
PLANEMO_VERSION := 0.75.47

GALAXY_ENV := $(GALAXY_HOME)/galaxy-$(GALAXY_VERSION)
PLANEMO_ENV := $(GALAXY_HOME)/planemo-$(PLANEMO_VERSION)
GALAXY_PATH := PATH="$(abspath $(VENV))/bin:$(PLANEMO_ENV)/bin:$$PATH"
GALAXY_SERVE := $(GALAXY_PATH) exec $(GALAXY_ENV)/bin/python galaxy_wrappers/server/serve.py \
	$(if $(PODMAN),--podman)

.PHONY: galaxy test-galaxy lint-galaxy galaxy-test-data

galaxy: install $(GALAXY_ENV)/.installed ## Start a local Galaxy with the tools and workflows
	$(GALAXY_SERVE) --data "$(GALAXY_DATA)" --port $(GALAXY_PORT)

test-galaxy: galaxy-test-data $(VENV)/.installed-test $(GALAXY_ENV)/.installed $(PLANEMO_ENV)/.installed ## Test them on a new Galaxy; PODMAN=1 runs jobs in their container
	rm -rf build/galaxy
	$(GALAXY_SERVE) --data build/galaxy -- galaxy_wrappers/server/test.sh build/galaxy $(GALAXY_TESTS)

lint-galaxy: $(PLANEMO_ENV)/.installed ## Lint the Galaxy tools and workflows
	$(PLANEMO_ENV)/bin/planemo lint --fail_level warn --report_level warn galaxy_wrappers
	$(PLANEMO_ENV)/bin/planemo workflow_lint --fail_level warn galaxy_wrappers/workflows

galaxy-test-data: install
	$(GALAXY_PATH) galaxy_wrappers/make_test_data.sh

# uv installs Galaxy's 300 packages in seconds.
$(GALAXY_HOME)/uv/bin/uv:
	$(PYTHON) -m venv $(GALAXY_HOME)/uv
	$(GALAXY_HOME)/uv/bin/pip install --quiet uv

$(GALAXY_HOME)/%/.installed: $(GALAXY_HOME)/uv/bin/uv
	$< venv --quiet --clear --python $(PYTHON) $(@D)
	$< pip install --quiet --python $(@D) $(subst -,==,$*)
	touch $@
