# Written by `make generate`. Edit the step, not this file.
name: enhound_call_peaks
description: Call peaks from ChIP, CUT&Tag, CUT&RUN, ATAC or DNase reads. The mark decides whether peaks
  are narrow or broad, and whether cut sites are counted.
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
  - reads:
      type: file
      description: 'Reads: BAM, CRAM, tagAlign, BED, BEDPE or fragments. Replicates are pooled. One file
        or several.'
  - control:
      type: file
      description: Input or IgG reads, likewise. One file or several. Give [] for none.
  - mark:
      type: string
      description: The mark or assay, such as H3K27ac, ATAC or CTCF.
  - genome:
      type: file
      description: A name such as hg38, sizes or FASTA. Optional for BAM; CRAM needs the FASTA. Give []
        for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.narrowPeak:
        type: file
        description: narrowPeak, with summits.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.call-peaks.notes.json:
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
