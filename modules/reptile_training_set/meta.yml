# Written by `make generate`. Edit the step, not this file.
name: enhound_reptile_training_set
description: Label regions to train on, from EP300 peaks and an annotation. The strongest distal peaks
  are enhancers, and promoters and random regions are not.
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
  - peaks:
      type: file
      description: EP300 peaks, best as narrowPeak. One file or several.
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs.
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. A name goes in `ext.args`,
        after --genome.
  - exclude:
      type: file
      description: BED of places to keep out of, such as a blacklist or test set. One file or several.
        Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.training.bed:
        type: file
        description: BED of regions with their ids, for reptile-features.
  labels:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.labels.tsv:
        type: file
        description: Table of each id's label, for reptile-train.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.reptile-training-set.notes.json:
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
