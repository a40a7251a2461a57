# Written by `make generate`. Edit the step, not this file.
name: enhound_report
description: 'Write a run''s report: one HTML page that opens anywhere, with no network. It tells which
  samples can be trusted, lists every call to search and filter, opens any of them at its locus, and gives
  plots and a methods paragraph.'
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
  - run:
      type: file
      description: The run's run.json.
  - variants:
      type: file
      description: Summary statistics, credible sets, a VCF, a BED or the GWAS Catalog. Give [] for none.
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
  - genes:
      type: file
      description: Any sample's genes.tsv, if it is not where run.json says. Give [] for none.
  - enrichment:
      type: file
      description: enrichment.tsv, if it is not where run.json says. Give [] for none.
  - factors:
      type: file
      description: factors.tsv, if it is not where run.json says. Give [] for none.
  - traits:
      type: file
      description: traits.tsv, if it is not where run.json says. Give [] for none.
  - credible_sets:
      type: file
      description: credible_sets.tsv, if it is not where run.json says. Give [] for none.
  - variant_table:
      type: file
      description: variants.tsv, if it is not where run.json says. Give [] for none.
  - rna:
      type: file
      description: A comparison's rna.tsv, if it is not where run.json says. One file or several. Give
        [] for none.
  - changes:
      type: file
      description: A comparison's table, if it is not where run.json says. One file or several. Give []
        for none.
  - counts:
      type: file
      description: A mark's counts.tsv, if it is not where run.json says. One file or several. Give []
        for none.
  - sketch:
      type: file
      description: A sample's part, from report-sample, in place of its files. One file or several. Give
        [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.report.html:
        type: file
        description: The HTML page.
  igv:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.igv_session.xml:
        type: file
        description: IGV session of the tracks and calls; keep it beside run.json.
  multiqc:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.multiqc/:
        type: file
        description: Folder for tables that MultiQC reads.
  figures:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.figures/:
        type: file
        description: Folder for the figures and the page's tables.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.report.notes.json:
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
