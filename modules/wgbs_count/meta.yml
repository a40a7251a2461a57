# Written by `make generate`. Edit the step, not this file.
name: enhound_wgbs_count
description: Parse one sample's methylation calls once, into compact counts. CALLS are replicates, whose
  CG rows are pooled.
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
    - ${prefix}.counts:
        type: file
        description: Counts, which wgbs-bin and call-dmrs take in place of calls.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.wgbs-count.notes.json:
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
