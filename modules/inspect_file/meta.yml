# Written by `make generate`. Edit the step, not this file.
name: enhound_inspect_file
description: Identify files and take their checksums. A problem is kept for plan-jobs to list.
keywords:
- enhancers
- epigenomics
- For Nextflow
tools:
- enhound:
    description: Finds active enhancers.
    licence:
    - MIT
input:
- - meta:
      type: map
      description: With an `id`, which names the outputs.
  - copies:
      type: file
      description: A local copy of each file that has no problem. One file or several. Give [] for none.
  - batch:
      type: file
      description: JSON list of each file's "role", "location" and any "mark", "format" or "problem".
        A copy that "is_head" holds the start of a BAM, and "is_cut" if more follows.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.inspection.json:
        type: file
        description: JSON of what was found, for plan-jobs.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.inspect-file.notes.json:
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
