# Written by `make generate`. Edit the step, not this file.
name: enhound_compare
description: Test which regions change between groups of libraries, or along a time course. Without replicates
  there are fold changes but no p-values.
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
      description: Raw counts in regions, from count-regions, featureCounts, deepTools or DiffBind.
  - design:
      type: file
      description: Table of sample (a column of the counts), condition, and any other columns.
  - regions:
      type: file
      description: The consensus.tsv that was counted, for its genes. Give [] for none.
  - enhancers:
      type: file
      description: A sample's enhancers.tsv, to take a region's gene from the higher group. One file or
        several. Give [] for none.
  - super_enhancers:
      type: file
      description: BED of a sample's super-enhancers. One file or several. Give [] for none.
  - files:
      type: file
      description: The files of --input. Give [] for none.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.tsv:
        type: file
        description: Table of fold changes, p-values and FDRs.
  gained:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.gained.bed:
        type: file
        description: BED6 of the regions higher in B.
  lost:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.lost.bed:
        type: file
        description: BED6 of the regions lower in B.
  genes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.genes.tsv:
        type: file
        description: Table of each gene's changes.
  patterns:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.patterns.tsv:
        type: file
        description: Table of the patterns over three or more groups.
  libraries:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.libraries.tsv:
        type: file
        description: Table of each library's scale and verdict.
  super_changes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.super_enhancers.tsv:
        type: file
        description: Table of the super-enhancers' changes.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.compare.notes.json:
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
