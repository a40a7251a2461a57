# Written by `make generate`. Edit the step, not this file.
name: enhound_count_regions
description: Count each library's fragments in regions, or measure its methylation there. A sample's rows
  are lanes of one library, unless they differ in `replicate`.
keywords:
- enhancers
- epigenomics
- The cohort
tools:
- enhound:
    description: Finds active enhancers.
    licence:
    - MIT
input:
- - meta:
      type: map
      description: With an `id`, which names the outputs.
  - regions:
      type: file
      description: Any BED, or consensus.tsv.
  - files:
      type: file
      description: The files of --input.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`.'
  - mark:
      type: string
      description: The mark or assay whose reads are counted.
  - genome:
      type: file
      description: A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA. Give []
        for none.
  - control_files:
      type: file
      description: The files of --controls. Give [] for none.
  - control_file_rows:
      type: list
      description: 'For each of `control_files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.counts.tsv:
        type: file
        description: Table of regions, with a column a library.
  design:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.design.tsv:
        type: file
        description: Table of the libraries' groups, for `compare`.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.count-regions.notes.json:
        type: file
        description: JSON of the options, findings and warnings.
topics:
  versions: The process, the word enhound, and its version.
  images: The task's executor and container.
ext:
  args: More options, as on the command line.
  prefix: What the outputs' names start with; by default `meta.id`.
  outputs: The names of the outputs to make; by default all.
  options: Options that come before `args`, for a pipeline's own use.
  registry: Where the image is; by default localhost.
  image_tag: The image's tag; by default this release's.
authors:
- The enhound authors
