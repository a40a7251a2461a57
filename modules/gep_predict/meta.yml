# Written by `make generate`. Edit the step, not this file.
name: enhound_gep_predict
description: Score windows or given regions from one sample's peaks; above 0.5 is an enhancer. With --calls
  and no --regions, this one command does all three steps of GEP's scan.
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
  - files:
      type: file
      description: The files of --input.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`.'
  - genome:
      type: file
      description: A name such as hg38, chromosome sizes, .fai, FASTA, BAM or bigWig. A name goes in `ext.args`,
        after --genome.
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs.
  - regions:
      type: file
      description: BED of regions to score; by default the windows of gep-preselect. Give [] for none.
  - model:
      type: file
      description: 'GEP model: a file or a bundled name; by default the best for the marks at hand. Give
        [] for none. A name goes in `ext.args`, after --model.'
  - blacklist:
      type: file
      description: BED of places where calls are dropped. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.gep.tsv:
        type: file
        description: Table of chrom, start, end, id and a score from 0 to 1.
  calls:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.gep.bed:
        type: file
        description: BED6 of enhancers, as gep-shrink would write.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.gep-predict.notes.json:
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
