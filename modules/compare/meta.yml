# Written by `make generate`. Edit the step, not this file.
name: enhound_compare
description: Test which regions change between two groups of libraries. The design's batch and size_factor
  are optional. Without replicates there are fold changes but no p-values.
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
  - counts:
      type: file
      description: Table of chrom, start, end and each library's raw counts.
  - design:
      type: file
      description: Table of sample (a column of the counts), condition, batch and size_factor.
  - contrast:
      type: string
      description: The conditions to compare, as B:A for B over A.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.changes.tsv:
        type: file
        description: Table of fold changes, p-values and FDRs.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.compare.notes.json:
        type: file
        description: JSON of the options, findings and warnings.
topics:
  versions: The process, the word enhound, and its version.
ext:
  args: More options, as on the command line.
  prefix: What the outputs' names start with; by default `meta.id`.
  outputs: The names of the outputs to make; by default all.
  options: Options that come before `args`, for a pipeline's own use.
  registry: Where the image is; by default localhost.
  image_tag: The image's tag; by default this release's.
authors:
- The enhound authors
