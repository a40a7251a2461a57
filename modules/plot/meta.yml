# Written by `make generate`. Edit the step, not this file.
name: enhound_plot
description: 'Draw a figure from a run''s results: a locus, heat maps, or any plot of the report. Text
  stays editable, and the width is one or two columns of a journal.'
keywords:
- enhancers
- epigenomics
- Analysis
tools:
- enhound:
    description: Finds active enhancers.
    licence:
    - MIT
input:
- - meta:
      type: map
      description: With an `id`, which names the outputs.
  - results:
      type: file
      description: A run's results folder, or its run.json.
  - figure:
      type: string
      description: locus, heatmap, volcano, libraries, or any other name in figures/.
  - sites:
      type: file
      description: 'For a heat map: BED of a group of sites; by default enhancers. One file or several.
        Give [] for none.'
  - variants:
      type: file
      description: 'For a locus: VCF, BED or GWAS Catalog; by default the run''s. Give [] for none.'
  - files:
      type: file
      description: The files of --input. Give [] for none.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
  - consensus:
      type: file
      description: consensus.tsv, if it is not where run.json says. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.figure.pdf:
        type: file
        description: The figure, as SVG, PDF or PNG by its ending.
  numbers:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.numbers.tsv:
        type: file
        description: Table of the numbers behind it.
  caption:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.caption.txt:
        type: file
        description: Its caption, as text.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.plot.notes.json:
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
