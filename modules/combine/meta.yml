# Written by `make generate`. Edit the step, not this file.
name: enhound_combine
description: Rank one sample's enhancers, from its peaks and any calls of REPTILE and GEP. Peaks of H3K27ac
  or of open chromatin are enough. The list never overlaps itself, and its scores are on one scale whatever
  was measured.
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
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. A name goes in `ext.args`,
        after --genome.
  - reptile:
      type: file
      description: The calls of reptile-predict. Give [] for none.
  - gep:
      type: file
      description: The calls of gep-shrink or gep-predict. Give [] for none.
  - files:
      type: file
      description: The files of --input. Give [] for none.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs. Give [] for none.
  - dmrs:
      type: file
      description: BED of DMRs, to centre wide calls on. Give [] for none.
  - blacklist:
      type: file
      description: BED of places where calls are dropped. Give [] for none.
  - gep_model:
      type: file
      description: 'GEP model: a file or a bundled name; by default the best for the marks at hand. Give
        [] for none. A name goes in `ext.args`, after --gep-model.'
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.enhancers.bed:
        type: file
        description: BED6 of enhancers, with scores from 0 to 1000.
  table:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.combined.tsv:
        type: file
        description: The same rows with methods, scores and genes.
  promoter_proximal:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.promoter_proximal.bed:
        type: file
        description: BED6 of the calls set apart.
  states:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.states.bed:
        type: file
        description: BED of the active, primed and poised distal sites.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.combine.notes.json:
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
