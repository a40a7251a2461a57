# Written by `make generate`. Edit the step, not this file.
name: enhound_evaluate
description: 'Judge any tool''s calls or scores, by every measure that the inputs allow. With --labels:
  weighted F1, AUROC, average precision and more, with bootstrap intervals. --regions, --input (bigWigs)
  and --dhs add single-mark and DHS baselines. With --annotation, --dhs and --tfbs: the calls'' misclassification
  and validation rates, resolution and categories. With --evidence: PPV, recall and F by bases and by
  count.'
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
  - calls:
      type: file
      description: BED of any tool's calls. One file or several. Give [] for none.
  - scores:
      type: file
      description: Table of id and score, for the labelled elements. One file or several. Give [] for
        none.
  - labels:
      type: file
      description: Table of tested elements, labelled 1 or 0. Give [] for none.
  - regions:
      type: file
      description: The elements' table from reptile-features, for places and baselines. Give [] for none.
  - files:
      type: file
      description: The files of --input. Give [] for none.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs. Give [] for none.
  - dhs:
      type: file
      description: Open-chromatin peaks; replicates form a master list. One file or several. Give [] for
        none.
  - tfbs:
      type: file
      description: Peaks of a transcription factor. One file or several. Give [] for none.
  - evidence_files:
      type: file
      description: The files of --evidence. Give [] for none.
  - evidence_file_rows:
      type: list
      description: 'For each of `evidence_files`, a map of its other cells in the sheet: `category`, and
        `sample`, which is by default all samples. Give [] for none.'
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. Give [] for none.
        A name goes in `ext.args`, after --genome.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.evaluation.tsv:
        type: file
        description: Table of method, against, top, metric, value, low, high.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.evaluate.notes.json:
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
