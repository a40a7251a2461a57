# Written by `make generate`. Edit the step, not this file.
name: enhound_reptile_train
description: Fit a model to labelled regions, by the paper's recipe unless told otherwise. Without --labels,
  the regions' table must have a label column.
keywords:
- enhancers
- epigenomics
- DMRs and REPTILE, from signal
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
      description: Table of regions, from reptile-features.
  - dmrs:
      type: file
      description: Table of the regions' DMRs, from reptile-features. Give [] for none.
  - background:
      type: file
      description: The tables' genome-wide background; by default PREFIX.background, if it is there. Give
        [] for none.
  - labels:
      type: file
      description: Table of id and 1, 0 or NA, in a column for each sample or one named label. Give []
        for none.
  - sample:
      type: list
      description: A sample that the labels are for. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.reptile.model:
        type: file
        description: The model file.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.reptile-train.notes.json:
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
