# Written by `make generate`. Edit the step, not this file.
name: enhound_record_run
description: 'Write run.json: versions, options, input checksums, models, and each step''s findings.'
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
  - outline:
      type: file
      description: What the plan knew before the run.
  - step_notes:
      type: file
      description: Each step's --notes, in the outline's order. One file or several.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.run.json:
        type: file
        description: run.json.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.record-run.notes.json:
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
