# Written by `make generate`. Edit the step, not this file.
name: enhound_hub
description: Write a UCSC track hub of enhancers, super-enhancers, changes, links and signal. The folder
  holds all that it needs, so it can be copied to a web server as it is. For an assembly that enhound
  does not know, give --hub-genome, or else the FASTA as --genome.
keywords:
- enhancers
- epigenomics
- The record of a run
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
  - tables:
      type: file
      description: The files of --tables.
  - table_rows:
      type: list
      description: 'For each of `tables`, a map of its other cells in the sheet: `kind`, and `sample`,
        which is by default all samples.'
  - files:
      type: file
      description: The files of --input. Give [] for none.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
  - changes:
      type: file
      description: A table of compare. One file or several. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.hub/:
        type: file
        description: Folder for hub.txt and its tracks.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.hub.notes.json:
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
