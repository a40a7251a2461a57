# Written by `make generate`. Edit the step, not this file.
name: enhound_evaluate_model
description: Cross-validate REPTILE's recipe (--regions) or GEP's (--table) on your labels. The inputs
  are those of reptile-train and gep-train. With --ablations, the bigWigs in --input let DMRs be shuffled
  as in the paper; without them, the regions swap their DMRs.
keywords:
- enhancers
- epigenomics
- Analysis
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
      description: 'REPTILE: table of regions. Give [] for none.'
  - dmrs:
      type: file
      description: Table of the regions' DMRs, from reptile-features. Give [] for none.
  - background:
      type: file
      description: The tables' genome-wide background; by default PREFIX.background, if it is there. Give
        [] for none.
  - labels:
      type: file
      description: 'REPTILE: table of id and each sample''s labels. Give [] for none.'
  - files:
      type: file
      description: The files of --input. Give [] for none.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
  - table:
      type: file
      description: 'GEP: a cell type''s training table. One file or several. Give [] for none.'
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.evaluation.tsv:
        type: file
        description: Table of the metrics on held-out rows.
  importances:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.importances.tsv:
        type: file
        description: Table of the features, best first.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.evaluate-model.notes.json:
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
