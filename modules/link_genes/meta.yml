# Written by `make generate`. Edit the step, not this file.
name: enhound_link_genes
description: Score the chance that each enhancer acts on each gene within 2 Mb. It reads the sample's
  DNase or ATAC, H3K27ac, H3K4me3, P300 and CTCF, and the evidence sheet's loops and tf_binding. Any of
  them may be missing.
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
      description: 'Enhancers: any BED, or the table from `combine`.'
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. A name goes in `ext.args`,
        after --genome.
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs.
  - files:
      type: file
      description: The files of --input. Give [] for none.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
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
  - blacklist:
      type: file
      description: BED of places where calls are dropped. Give [] for none.
  - link_model:
      type: file
      description: Model from link-train; by default the bundled one. Give [] for none. A name goes in
        `ext.args`, after --link-model.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.region_links.tsv:
        type: file
        description: Table of the regions' links to genes.
  site_links:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.links.tsv:
        type: file
        description: The same for every open or acetylated site, called or not.
  bedpe:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.links.bedpe:
        type: file
        description: The genes' enhancers as arcs, for a browser.
  genes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.genes.tsv:
        type: file
        description: Table of genes, each with its enhancers.
  table:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.linked.tsv:
        type: file
        description: The regions' table with each one's best gene.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.link-genes.notes.json:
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
