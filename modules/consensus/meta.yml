# Written by `make generate`. Edit the step, not this file.
name: enhound_consensus
description: List a cohort's enhancers, score each in every sample, and find the specific ones. A site
  is specific only if the signal says so, which takes the samples' peaks or tracks. Give what combine
  was given, and each sample is scored on the scale of its own enhancers.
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
  - files:
      type: file
      description: The files of --input. Give [] for none.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
  - calls_files:
      type: file
      description: The files of --calls. Give [] for none.
  - calls_file_rows:
      type: list
      description: 'For each of `calls_files`, a map of its other cells in the sheet: `method`, and `sample`,
        which is by default all samples. Give [] for none.'
  - states:
      type: file
      description: A sample's states.bed, from combine. One file or several. Give [] for none.
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs. Give [] for none.
  - dmrs:
      type: file
      description: BED of the DMRs that combine read. Give [] for none.
  - blacklist:
      type: file
      description: BED of places where calls are dropped. Give [] for none.
  - sites:
      type: file
      description: BED of the cohort's sites, such as an earlier consensus.bed, to keep its ids. Give
        [] for none.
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
        description: The same enhancers as BED6.
  site_calls:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.consensus.calls.tsv:
        type: file
        description: Table of each sample's calls at each site.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.consensus.notes.json:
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
