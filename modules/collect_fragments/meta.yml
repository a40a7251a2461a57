# Written by `make generate`. Edit the step, not this file.
name: enhound_collect_fragments
description: Decode one library's reads once, into a compact file of fragments. Give the result to call-peaks
  and chip-fold-change in place of the reads.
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
  - reads:
      type: file
      description: BAM, CRAM, tagAlign, BED, BEDPE or fragments; several are pooled. One file or several.
  - genome:
      type: file
      description: A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA. Give []
        for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.fragments:
        type: file
        description: The library's fragments.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.collect-fragments.notes.json:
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
