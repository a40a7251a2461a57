class: GalaxyWorkflow
label: GEP from peaks
doc: Call enhancers in each sample from its peaks, and compare the samples.
license: MIT
release: '0.1'
creator:
- {class: Organization, name: enhound developers}
inputs:
  H3K27ac peaks:
    type: collection
    collection_type: list
    doc: 'narrowPeak, broadPeak or BED: a collection with an element for each sample, named after it.'
    position: {left: 0, top: 0}
  H3K4me1 peaks:
    type: collection
    collection_type: list
    doc: 'narrowPeak, broadPeak or BED: a collection with an element for each sample, named after it.'
    position: {left: 0, top: 130}
  Open-chromatin peaks:
    type: collection
    collection_type: list
    doc: 'DNase-seq or ATAC-seq peaks: a collection with an element for each sample, named after it.'
    position: {left: 0, top: 260}
  Genome:
    type: data
    doc: A FASTA, or a table of chromosome names and lengths.
    position: {left: 0, top: 390}
  Genes:
    type: data
    doc: GTF, GFF3 or a table of transcription start sites.
    position: {left: 0, top: 520}
outputs:
  Enhancers: {outputSource: Combine/output}
  Enhancer tables: {outputSource: Combine/table}
  Consensus: {outputSource: Compare/output}
steps:
  Sort H3K27ac:
    tool_id: __SORTLIST__
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: H3K27ac peaks}
    state:
      sort_type: {sort_type: alpha}
    position: {left: 300, top: 0}
  Sort H3K4me1:
    tool_id: __SORTLIST__
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: H3K4me1 peaks}
    state:
      sort_type: {sort_type: alpha}
    position: {left: 300, top: 260}
  Sort DNase:
    tool_id: __SORTLIST__
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: Open-chromatin peaks}
    state:
      sort_type: {sort_type: alpha}
    position: {left: 300, top: 520}
  Predict:
    tool_id: enhound_gep_predict
    doc: Preselect, score and shrink windows.
    in: {marks_0|file: Sort H3K27ac/output, marks_1|file: Sort H3K4me1/output, marks_2|file: Sort DNase/output,
      annotation: Genes, reference_genome|genome: Genome}
    state:
      marks:
      - mark: {chosen: H3K27ac}
      - mark: {chosen: H3K4me1}
      - mark: {chosen: DNase}
      reference_genome: {source: history}
    position: {left: 600, top: 0}
  Combine:
    tool_id: enhound_combine
    doc: Centre the calls on open chromatin and set promoters apart.
    in: {marks_0|file: Sort H3K27ac/output, marks_1|file: Sort H3K4me1/output, marks_2|file: Sort DNase/output,
      gep: Predict/calls, annotation: Genes, reference_genome|genome: Genome}
    state:
      marks:
      - mark: {chosen: H3K27ac}
      - mark: {chosen: H3K4me1}
      - mark: {chosen: DNase}
      reference_genome: {source: history}
    position: {left: 900, top: 0}
  Compare:
    tool_id: enhound_consensus
    doc: Find the enhancers that samples share, and the specific ones.
    in: {cohort|collection: Combine/output, cohort|signals_0|files: Sort H3K27ac/output,
      cohort|signals_1|files: Sort DNase/output, cohort|calls_0|files: Predict/calls, annotation: Genes,
      reference_genome|genome: Genome}
    state:
      cohort:
        layout: collections
        signals:
        - mark: {chosen: H3K27ac}
        - mark: {chosen: DNase}
        calls:
        - method: gep
      reference_genome: {source: history}
    position: {left: 1200, top: 0}
