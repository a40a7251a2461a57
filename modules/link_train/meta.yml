# Written by `make generate`. Edit the step, not this file.
name: enhound_link_train
description: Fit a model of links to your own CRISPR screen and the screened cells' peaks. It learns from
  every subset of the inputs, so that it also serves samples that have fewer.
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
  - screen:
      type: file
      description: 'Table of tested pairs: chrom, start, end, gene and regulated (1 or 0).'
  - files:
      type: file
      description: The files of --input.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`.'
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. A name goes in `ext.args`,
        after --genome.
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs.
  - evidence_files:
      type: file
      description: The files of --evidence. Give [] for none.
  - evidence_file_rows:
      type: list
      description: 'For each of `evidence_files`, a map of its other cells in the sheet: `category`, and
        `sample`, which is by default all samples. Give [] for none.'
  - expression:
      type: file
      description: Table of all genes' expression, for links; a column for each sample. Give [] for none.
  - ubiquitous_genes:
      type: file
      description: Genes expressed in every tissue, one on a line, for links. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.links.model:
        type: file
        description: The model file, for --link-model.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.link-train.notes.json:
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
