# Written by `make generate`. Edit the step, not this file.
name: enhound_enrich
description: Test calls for enrichment. The files that you give decide what is tested. --gwas tests each
  trait's variants against all traits', or a list of your own against the places nearby. --motifs tests
  known motifs against GC-matched sequence. --overlap tests a BED against shuffled calls. With --background,
  these three compare with its regions of like width and GC content. --eqtls with --expression compares
  the genes that have an eQTL in a call with the other eQTL genes. --gene-sets finds the pathways whose
  genes have more of the calls than other genes, and --rna-changes tests whether those genes go up.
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
  - regions:
      type: file
      description: 'The calls to test: any BED.'
  - genome:
      type: file
      description: A name such as hg38, sizes or FASTA; a FASTA for --motifs. A name goes in `ext.args`,
        after --genome.
  - background:
      type: file
      description: Regions to compare with, such as all enhancers when testing some. Give [] for none.
  - gwas:
      type: file
      description: A VCF, a BED, the GWAS Catalog, summary statistics or credible sets. Give [] for none.
  - motifs:
      type: file
      description: Matrices in JASPAR, pfm, MEME or HOMER format. Give [] for none.
  - super_enhancers:
      type: file
      description: BED of super-enhancers, to flag the factors whose gene has one. Give [] for none.
  - gene_sets:
      type: file
      description: Pathways or other gene sets, as GMT. One file or several. Give [] for none.
  - rna_changes:
      type: file
      description: Table of DESeq2, edgeR or limma, with the regions' side as up. Give [] for none.
  - overlap:
      type: file
      description: A BED to test for overlap. One file or several. Give [] for none.
  - eqtls:
      type: file
      description: GTEx's significant pairs, or a BED with the gene in column 4. Give [] for none.
  - expression:
      type: file
      description: Table of genes and their levels, for --eqtls or --factors. Give [] for none.
  - annotation:
      type: file
      description: GTF, GFF3 or TSS table. Gene sets and RNA need it; variants and eQTLs gain by it. Give
        [] for none.
  - blacklist:
      type: file
      description: BED of places, such as assembly gaps, closed to calls and background. Give [] for none.
output:
  output:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.enrichment.tsv:
        type: file
        description: Table with one row for each trait, motif or set.
  hits:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.hits.tsv:
        type: file
        description: Table of the variants that lie in a region.
  factors:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.factors.tsv:
        type: file
        description: Table of the motifs' families and their factors.
  logos:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.logos.svg:
        type: file
        description: SVG of the best families' logos.
  rna_genes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.rna.tsv:
        type: file
        description: Table of genes, first those that follow their enhancers.
  notes:
  - - meta:
        type: map
        description: With an `id`, which names the outputs.
    - ${prefix}.enrich.notes.json:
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
