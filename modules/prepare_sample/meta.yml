# Written by `make generate`. Edit the step, not this file.
name: enhound_prepare_sample
description: Read a sample's peaks, bigWigs and evidence once, and leave out what failed. Every step that
  takes those files takes the result in their place, as a row with the mark "all". A mammal's track takes
  about 100 MB.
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
  - files:
      type: file
      description: The files of --input. Give [] for none.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
  - derived_files:
      type: file
      description: The files of --derived. Give [] for none.
  - derived_file_rows:
      type: list
      description: 'For each of `derived_files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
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
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.sample:
        type: file
        description: The prepared sample.
  signal:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.signal:
        type: file
        description: Its tracks, in a file of their own.
  sites:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.evidence:
        type: file
        description: Its evidence, in a file of its own.
  ranked_peaks:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.peaks.npz:
        type: file
        description: Its peaks in brief, for `plot`.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.prepare-sample.notes.json:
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
