CHANNELS ?= conda-forge bioconda

.PHONY: dist release

dist: $(VENV)/.installed-release galaxy-test-data ## Build and test the packages in dist/, and publish nothing
	rm -rf dist
	$(BIN)/python -m build --outdir dist/pypi
	$(BIN)/twine check --strict dist/pypi/*
	$(BIN)/python tools/release.py stage
	conda-build dist/trial --output-folder dist/conda --no-anaconda-upload \
		--override-channels $(addprefix --channel ,$(CHANNELS))

release: install ## Check, build, upload to PyPI and tag; with REGISTRY, also push the images
	$(BIN)/python tools/release.py check
	$(MAKE) dist
	$(if $(filter-out localhost,$(REGISTRY)),$(MAKE) containers push-images)
	$(BIN)/twine upload dist/pypi/*
	git tag v$(IMAGE_TAG)
	@echo "Next: send dist/bioconda/meta.yaml to Bioconda, as docs/release.md says."
