# Written by `make generate`. Edit the step, not this file.
name: enhound_check_samples
description: Look for swapped files, marks and samples, and for files of another assembly. The exit code
  is 3 if a sample is refused; the table says why.
keywords:
- enhancers
- epigenomics
- Checks
tools:
- enhound:
    description: Finds active enhancers.
    licence:
    - MIT
input:
- - meta:
      type: map
      description: With an `id`, which names the outputs.
  - profiles:
      type: file
      description: Each sample's file from profile-sample. One file or several.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.checks.tsv:
        type: file
        description: Table of the checks.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.check-samples.notes.json:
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
