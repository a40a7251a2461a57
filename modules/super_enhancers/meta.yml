# Written by `make generate`. Edit the step, not this file.
name: enhound_super_enhancers
description: Stitch neighbouring enhancers, and find those with outstanding H3K27ac by ROSE's rule.
keywords:
- enhancers
- epigenomics
- Each sample's enhancers and their genes
tools:
- enhound:
    description: Finds active enhancers.
    licence:
    - MIT
input:
- - meta:
      type: map
      description: With an `id`, which names the outputs.
  - regions:
      type: file
      description: 'Enhancers: any BED, or enhancers.tsv.'
  - files:
      type: file
      description: The files of --input.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`.'
  - control:
      type: file
      description: Control reads, besides the samplesheet's. One file or several. Give [] for none.
  - genome:
      type: file
      description: A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA. Give []
        for none.
  - links:
      type: file
      description: links.tsv from link-genes, whose genes name them. Give [] for none.
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.super_enhancers.bed:
        type: file
        description: BED6, named by their genes.
  table:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.stitched.tsv:
        type: file
        description: Table of all stitched regions, by rank.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.super-enhancers.notes.json:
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
