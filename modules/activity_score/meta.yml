# Written by `make generate`. Edit the step, not this file.
name: enhound_activity_score
description: 'Score regions by independent evidence of activity, and name their target genes. Each category
  that overlaps a region earns it one point: chromatin, motifs, validated, tf_binding and loops. A sixth,
  eqtls, only names target genes. Where the evidence lists no chromatin, the sample''s DNase, ATAC, H3K4me1
  and H3K4me3 peaks in the samplesheet stand in.'
keywords:
- enhancers
- epigenomics
- Each sample's enhancers and their genes
tools:
- enhound:
    description: Finds active enhancers.
    licence:
    - MIT
input:
- - meta:
      type: map
      description: With an `id`, which names the outputs.
  - regions:
      type: file
      description: 'Enhancers: any BED, or the table from `combine`.'
  - evidence_files:
      type: file
      description: The files of --evidence. Give [] for none.
  - evidence_file_rows:
      type: list
      description: 'For each of `evidence_files`, a map of its other cells in the sheet: `category`, and
        `sample`, which is by default all samples. Give [] for none.'
  - files:
      type: file
      description: The files of --input. Give [] for none.
  - file_rows:
      type: list
      description: 'For each of `files`, a map of its other cells in the sheet: `mark`, and `sample`,
        which is by default `meta.id`. Give [] for none.'
  - genome:
      type: file
      description: A name such as hg38, sizes or FASTA; a FASTA for motif matrices. Give [] for none.
        A name goes in `ext.args`, after --genome.
  - annotation:
      type: file
      description: Genes as GTF, GFF3 or BED, or a table of TSSs. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.enhancers.tsv:
        type: file
        description: The regions' table with evidence, score and target genes.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.activity-score.notes.json:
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
