# Written by `make generate`. Edit the step, not this file.
name: enhound_reptile_references
description: Sum a cohort's bigWigs once, so that predicting in a sample reads only that sample's. The
  file also serves for new samples, as a panel of references.
keywords:
- enhancers
- epigenomics
- DMRs and REPTILE, from signal
tools:
- enhound:
    description: Finds active enhancers.
    licence:
    - MIT
input:
- - meta:
      type: map
      description: With an `id`, which names the outputs.
  - files:
      type: file
      description: The files of --input.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`.'
  - dmrs:
      type: file
      description: BED of differentially methylated regions. Give [] for none.
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. Give [] for none.
        A name goes in `ext.args`, after --genome.
  - model:
      type: file
      description: 'REPTILE model: a file or a bundled name; by default the best for the marks at hand.
        Give [] for none. A name goes in `ext.args`, after --model.'
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.references:
        type: file
        description: The file for reptile-predict --references-file.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.reptile-references.notes.json:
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
