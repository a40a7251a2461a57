# Written by `make generate`. Edit the step, not this file.
name: enhound_enrich_subsets
description: Test each group's specific sites, and any others, against the rest of the consensus. It tests
  --gene-sets, --motifs, and the evidence sheet's motifs and tf_binding, whichever sample they are for.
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
  - consensus:
      type: file
      description: A cohort's consensus.tsv.
  - evidence_files:
      type: file
      description: The files of --evidence. Give [] for none.
  - evidence_file_rows:
      type: list
      description: 'For each of `evidence_files`, a map of its other cells in the sheet: `category`, and
        `sample`, which is by default all samples. Give [] for none.'
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. A name goes in `ext.args`,
        after --genome.
  - subset:
      type: file
      description: BED of further sites, such as the gained ones. One file or several. Give [] for none.
  - changes:
      type: file
      description: A table of compare, for its patterns. One file or several. Give [] for none.
  - motifs:
      type: file
      description: Matrices, as JASPAR, MEME or HOMER, to find the driving factors. Give [] for none.
  - gene_sets:
      type: file
      description: Pathways or other gene sets, as GMT. One file or several. Give [] for none.
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs. Give [] for none.
  - expression:
      type: file
      description: Table of all genes' expression, for links; a column for each sample. Give [] for none.
  - super_enhancers:
      type: file
      description: A sample's super_enhancers.bed. One file or several. Give [] for none.
  - blacklist:
      type: file
      description: BED of places where calls are dropped. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.enrichment.tsv:
        type: file
        description: Table with a row for each subset and test.
  factors:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.factors.tsv:
        type: file
        description: Table of each subset's families of motifs.
  logos:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.factors.svg:
        type: file
        description: SVG of the best families' logos.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.enrich-subsets.notes.json:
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
