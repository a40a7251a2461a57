# For Nextflow's conda profile: this checkout, with the libraries at the images' versions.
# Nextflow makes the environment again only when this file changes, hence the version in the name.
name: enhound-0.2.0
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint versions.txt
      - ..
