# Written by `make generate`. Edit the step, not this file.
name: enhound_enrich_rna
description: Test whether genes follow their enhancers, and list those that do.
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
  - rna_changes:
      type: file
      description: Table of DESeq2, edgeR or limma.
  - contrast:
      type: string
      description: What it compares, as B:A for B over A.
  - sites:
      type: file
      description: The table of compare, or else consensus.tsv.
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs.
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. A name goes in `ext.args`,
        after --genome.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.rna.tsv:
        type: file
        description: Table of genes, first those that follow.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.enrich-rna.notes.json:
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
