# Written by `make generate`. Edit the step, not this file.
name: enhound_prepare_genes
description: Parse an annotation once, into a compact file of genes.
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
    - ${prefix}.genes:
        type: file
        description: The genes, for any step's --annotation.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.prepare-genes.notes.json:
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
