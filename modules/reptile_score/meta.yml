# Written by `make generate`. Edit the step, not this file.
name: enhound_reptile_score
description: 'Score given regions: each gets the highest of its own score and its DMRs''.'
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
  - sample:
      type: string
      description: The sample to score the regions in. Give [] for none.
  - dmrs:
      type: file
      description: Table of the regions' DMRs, from reptile-features. Give [] for none.
  - background:
      type: file
      description: The tables' genome-wide background; by default PREFIX.background, if it is there. Give
        [] for none.
  - model:
      type: file
      description: 'REPTILE model: a file or a bundled name; by default the best for the marks at hand.
        Give [] for none. A name goes in `ext.args`, after --model.'
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.reptile.tsv:
        type: file
        description: Table of each region's id and score, from 0 to 1.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.reptile-score.notes.json:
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
