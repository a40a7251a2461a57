# Written by `make generate`. Edit the step, not this file.
name: enhound_consensus
description: List a cohort's enhancers with each sample's score, marking those of one sample alone.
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
  - enhancers:
      type: file
      description: A sample's enhancers.bed, or enhancers.tsv for its genes too. One file or several.
  - sample:
      type: list
      description: The sample of each --enhancers, in the same order.
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. A name goes in `ext.args`,
        after --genome.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.consensus.tsv:
        type: file
        description: Table of enhancers with a score for each sample.
  bed:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.consensus.bed:
        type: file
        description: The same enhancers as BED6, with the best score.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.consensus.notes.json:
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
