# Written by `make generate`. Edit the step, not this file.
name: enhound_plan_jobs
description: Plan a run from files inspected elsewhere. A job names only its own files and options, so
  it stays the same, and stays cached, when another part of the plan changes.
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
  - inspections:
      type: file
      description: The outputs of inspect-file. One file or several.
  - listing:
      type: file
      description: The output of list-files.
  - model:
      type: file
      description: A local copy of the model parameter's file. Give [] for none.
  - gep_model:
      type: file
      description: Likewise for gep_model. Give [] for none.
  - link_model:
      type: file
      description: Likewise for link_model. Give [] for none.
  - failures:
      type: file
      description: JSON of the notes, by name, of tasks that failed or refused samples. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.jobs.json:
        type: file
        description: JSON of the jobs and their first files.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.plan-jobs.notes.json:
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
