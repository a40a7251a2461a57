# Written by `make generate`. Edit the step, not this file.
name: enhound_reptile_features
description: Tabulate each bigWig's exact mean over each region, and over the DMRs inside them. A region
  without coverage gets NA. The background file holds each track's genome-wide distribution, by which
  reptile-train and reptile-score normalise the tables.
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
  - files:
      type: file
      description: The files of --input.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`.'
  - regions:
      type: file
      description: BED of regions; names in column 4 become their ids.
  - dmrs:
      type: file
      description: BED of differentially methylated regions. Give [] for none.
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. Give [] for none.
        A name goes in `ext.args`, after --genome.
output:
  regions:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.features.regions.tsv:
        type: file
        description: 'The regions of this: Prefix for PREFIX.regions.tsv, PREFIX.dmrs.tsv and PREFIX.background.'
  dmrs:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.features.dmrs.tsv:
        type: file
        description: 'The dmrs of this: Prefix for PREFIX.regions.tsv, PREFIX.dmrs.tsv and PREFIX.background.'
  background:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.features.background:
        type: file
        description: 'The background of this: Prefix for PREFIX.regions.tsv, PREFIX.dmrs.tsv and PREFIX.background.'
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.reptile-features.notes.json:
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
