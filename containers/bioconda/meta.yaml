# `make dist` copies this to dist/bioconda/, with the checksum of the archive that it built.
{% set version = "0.2.0" %}

package:
  name: enhound
  version: {{ version }}

source:
  url: https://pypi.org/packages/source/e/enhound/enhound-{{ version }}.tar.gz
  sha256: CHECKSUM

build:
  number: 0
  noarch: python
  script: {{ PYTHON }} -m pip install . --no-deps --no-build-isolation --no-cache-dir -vv
  entry_points:
    - enhound = enhound.cli.main:main
  run_exports:
    - {{ pin_subpackage("enhound", max_pin="x.x") }}

requirements:
  host:
    - python >=3.11
    - hatchling >=1.27
    - pip
  run:
    - python >=3.11
    - click >=8.2
    - formulaic >=1.2
    - jinja2 >=3.1
    - matplotlib-base >=3.9
    - numba <0.69,>=0.62
    - numpy >=2.0
    - pandas >=2.2
    - pillow >=10
    - pooch >=1.8
    - pybigtools >=0.3
    - pybigwig >=0.3.22
    - pysam >=0.22
    - python-isal >=1.7
    - scikit-learn >=1.5
    - scipy >=1.13

test:
  imports:
    - enhound
  commands:
    - enhound --version
    - enhound models
    - enhound demo --outdir demo

about:
  home: https://pypi.org/project/enhound/
  license: MIT
  license_family: MIT
  license_file: LICENSE
  summary: Find active enhancers in WGBS, ChIP-seq and open-chromatin data with REPTILE and GEP
