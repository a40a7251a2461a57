# Written by `make generate`. Edit the step, not this file.
name: enhound_chip_fold_change
description: Turn ChIP and control reads into a bigWig of log2 fold change. Reads may be single or paired,
  in any order, and need no index. With no control, the ChIP is compared with its own mean, and in the
  model track with its local background.
keywords:
- enhancers
- epigenomics
- Each sample's files
tools:
- enhound:
    description: Finds active enhancers.
    licence:
    - MIT
input:
- - meta:
      type: map
      description: With an `id`, which names the outputs.
  - chip:
      type: file
      description: 'ChIP reads: BAM, CRAM, tagAlign, BED, BEDPE or fragments, or counts. Replicates are
        pooled. One file or several.'
  - control:
      type: file
      description: Control reads, likewise. One file or several. Give [] for none.
  - genome:
      type: file
      description: A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA. Give []
        for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.bw:
        type: file
        description: bigWig of log2 fold change.
  model_track:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.model.bw:
        type: file
        description: bigWig of enrichment that does not move with depth, for prediction.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.chip-fold-change.notes.json:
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
