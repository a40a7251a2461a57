# Written by `make generate`. Edit the step, not this file.
name: enhound_list_files
description: Check a workflow's parameters and sheets, and list their files without opening any.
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
  - launch:
      type: file
      description: JSON of the "params", their "folder", and whether to "share_tasks".
  - samplesheet:
      type: file
      description: A local copy of the input parameter's file.
  - evidence_sheet:
      type: file
      description: Likewise for the evidence parameter. Give [] for none.
  - resources_record:
      type: file
      description: Likewise for resources.json in the resources parameter's folder. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.listing.json:
        type: file
        description: JSON of the options, the rows and the files to inspect.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.list-files.notes.json:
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
