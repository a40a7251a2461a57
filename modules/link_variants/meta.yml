# Written by `make generate`. Edit the step, not this file.
name: enhound_link_variants
description: Give each variant its enhancer, samples and genes, and test traits in each sample. Of several
  files of variants, one that names no trait is a trait by the file's name.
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
  - variants:
      type: file
      description: Summary statistics, credible sets, a VCF, a BED or the Catalog. One file or several.
  - enhancers:
      type: file
      description: A sample's enhancers.tsv, or any BED. One file or several.
  - sample:
      type: list
      description: The sample of each --enhancers, in the same order.
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. A name goes in `ext.args`,
        after --genome.
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs. Give [] for none.
  - blacklist:
      type: file
      description: BED of places where calls are dropped. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.variants.tsv:
        type: file
        description: Table of variants, with enhancers and genes.
  credible_sets:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.credible_sets.tsv:
        type: file
        description: The same for credible sets.
  traits:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.traits.tsv:
        type: file
        description: Table of traits by samples.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.link-variants.notes.json:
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
