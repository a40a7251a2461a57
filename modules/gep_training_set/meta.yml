# Written by `make generate`. Edit the step, not this file.
name: enhound_gep_training_set
description: Tabulate the features of known enhancers and of as many matched negatives. Run it once for
  each cell type, and give all the tables to gep-train to pool them.
keywords:
- enhancers
- epigenomics
- GEP, from peaks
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
  - positives:
      type: file
      description: BED of enhancers known to be active in the sample.
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. A name goes in `ext.args`,
        after --genome.
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs.
  - negatives:
      type: file
      description: BED of regions that tested inactive, in place of sampled negatives. Give [] for none.
  - genes:
      type: file
      description: BED of gene bodies; by default the annotation's transcripts. Give [] for none.
  - heterochromatin:
      type: file
      description: BED of heterochromatin; by default the silencing marks' peaks, or else no peak. Give
        [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.gep_training.tsv:
        type: file
        description: Feature table, for gep-train.
  bed:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.gep_training.bed:
        type: file
        description: BED of the windows, named by their kind.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.gep-training-set.notes.json:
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
