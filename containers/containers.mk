ENGINE ?= $(if $(shell command -v podman),podman,docker)
REGISTRY ?= localhost
IMAGE_TAG = $(shell sed -n 's/^__version__ = "\(.*\)"/\1/p' src/enhound/__init__.py)

.PHONY: containers images push-images

containers: images ## Build every image and run its step; ENGINE=docker|podman, REGISTRY=HOST/PATH
	$(PYTHON) tests/smoke_containers.py $(ENGINE) $(REGISTRY) $(IMAGE_TAG) $(SMOKE_FLAGS)

images: ## Only build them; BUILD_FLAGS go to the engine
	containers/build $(ENGINE) $(REGISTRY) $(IMAGE_TAG) $(BUILD_FLAGS)

push-images: ## Send the built images to REGISTRY
	for name in enhound $(subst _,-,$(patsubst bin/%.py,enhound-%,$(wildcard bin/*.py))); do \
		$(ENGINE) push $(REGISTRY)/$$name:$(IMAGE_TAG) || exit; \
	done
