# Written by `make generate`. Edit the step, not this file.
name: enhound_master_list
description: Join replicates' open-chromatin peaks into one list that does not overlap itself. Of peaks
  that overlap, the one with the highest signal (or score) is kept as it is.
keywords:
- enhancers
- epigenomics
- Analysis
tools:
- enhound:
    description: Finds active enhancers.
    licence:
    - MIT
input:
- - meta:
      type: map
      description: With an `id`, which names the outputs.
  - peaks:
      type: file
      description: 'Each replicate''s peaks: narrowPeak, broadPeak or BED. One file or several.'
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. Give [] for none.
        A name goes in `ext.args`, after --genome.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.master_list.bed:
        type: file
        description: BED6 of the kept peaks, scored by their signal.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.master-list.notes.json:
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
