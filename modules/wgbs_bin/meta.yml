# Written by `make generate`. Edit the step, not this file.
name: enhound_wgbs_bin
description: Turn one sample's methylation calls into a bigWig of levels. A bin's level is its methylated
  reads over all its reads, at CG sites and across the replicates in CALLS. Bins without reads are left
  out.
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
  - calls:
      type: file
      description: One sample's methylation calls, or counts of them. One file or several.
  - genome:
      type: file
      description: A name such as hg38, sizes, or a FASTA, which also settles origins and strands. A name
        goes in `ext.args`, after --genome.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.bw:
        type: file
        description: bigWig of CG methylation from 0 to 1.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.wgbs-bin.notes.json:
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
