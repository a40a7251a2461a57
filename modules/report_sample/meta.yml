# Written by `make generate`. Edit the step, not this file.
name: enhound_report_sample
description: Draw one sample's part of the report, and measure its marks at the cohort's sites. The report
  then needs none of the sample's tracks.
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
  - enhancers:
      type: file
      description: The sample's enhancers.tsv.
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
  - links:
      type: file
      description: Its links.tsv. Give [] for none.
  - genes:
      type: file
      description: Its genes.tsv. Give [] for none.
  - stitched:
      type: file
      description: Its stitched.tsv. Give [] for none.
  - promoter_proximal:
      type: file
      description: Its promoter_proximal.bed. Give [] for none.
  - consensus:
      type: file
      description: The cohort's consensus.tsv. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.sketch:
        type: file
        description: Its part of the report.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.report-sample.notes.json:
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
