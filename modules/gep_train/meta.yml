# Written by `make generate`. Edit the step, not this file.
name: enhound_gep_train
description: Fit a random forest or an SVM, choosing its parameters by cross-validation.
keywords:
- enhancers
- epigenomics
- GEP, from peaks
tools:
- enhound:
    description: Finds active enhancers.
    licence:
    - MIT
input:
- - meta:
      type: map
      description: With an `id`, which names the outputs.
  - tables:
      type: file
      description: Tables from gep-training-set or the original GEP. One file or several.
  - screen:
      type: file
      description: Table of a screen's active and inactive regions, from gep-training-set --negatives.
        The model then ranks enhancers by peak strength, as the default models do. One file or several.
        Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.gep.model:
        type: file
        description: The model file.
  importances:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.importances.tsv:
        type: file
        description: Table of the features, best first.
  cross_validation:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.cross_validation.tsv:
        type: file
        description: Table of the parameters tried, with their accuracy.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.gep-train.notes.json:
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
