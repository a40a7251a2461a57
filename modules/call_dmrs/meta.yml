# Written by `make generate`. Edit the step, not this file.
name: enhound_call_dmrs
description: Find regions whose CG methylation differs between two or more samples. The sheet's rows of
  methylation calls or counts are used, and those of one sample are pooled.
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
  - genome:
      type: file
      description: A name such as hg38, sizes, or a FASTA, which also settles origins and strands. A name
        goes in `ext.args`, after --genome.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.dmrs.bed:
        type: file
        description: BED of the extended DMRs, with directions and levels.
  sites:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.dmr_sites.tsv:
        type: file
        description: Table of significant sites and p-values.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.call-dmrs.notes.json:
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
