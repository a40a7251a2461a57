class: GalaxyWorkflow
label: REPTILE from raw files
doc: Call enhancers in two or more samples from their methylation calls and ChIP-seq reads.
license: MIT
release: '0.1'
creator:
- {class: Organization, name: enhound developers}
inputs:
  Methylation calls:
    type: collection
    collection_type: list
    doc: 'Per-cytosine calls: a collection with an element for each sample, named after it.'
    position: {left: 0, top: 0}
  H3K27ac reads:
    type: collection
    collection_type: list
    doc: 'Aligned reads: a collection with an element for each sample, named after it.'
    position: {left: 0, top: 130}
  H3K4me1 reads:
    type: collection
    collection_type: list
    doc: 'Aligned reads: a collection with an element for each sample, named after it.'
    position: {left: 0, top: 260}
  Control reads:
    type: collection
    collection_type: list
    doc: 'Aligned reads: a collection with an element for each sample, named after it.'
    position: {left: 0, top: 390}
  Genome:
    type: data
    doc: A FASTA, or a table of chromosome names and lengths.
    position: {left: 0, top: 520}
  Genes:
    type: data
    doc: GTF, GFF3 or a table of transcription start sites.
    position: {left: 0, top: 650}
outputs:
  Enhancers: {outputSource: Combine/output}
  Enhancer tables: {outputSource: Combine/table}
  DMRs: {outputSource: Call DMRs/output}
  Score tracks: {outputSource: Predict/scores}
steps:
  Sort calls:
    tool_id: __SORTLIST__
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: Methylation calls}
    state:
      sort_type: {sort_type: alpha}
    position: {left: 300, top: 0}
  Sort H3K27ac:
    tool_id: __SORTLIST__
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: H3K27ac reads}
    state:
      sort_type: {sort_type: alpha}
    position: {left: 300, top: 260}
  Sort H3K4me1:
    tool_id: __SORTLIST__
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: H3K4me1 reads}
    state:
      sort_type: {sort_type: alpha}
    position: {left: 300, top: 520}
  Sort controls:
    tool_id: __SORTLIST__
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: Control reads}
    state:
      sort_type: {sort_type: alpha}
    position: {left: 300, top: 780}
  Methylation:
    tool_id: enhound_wgbs_bin
    doc: Calls to levels.
    in: {replicates_0|calls: Sort calls/output, reference_genome|genome: Genome}
    state:
      replicates:
      - {}
      reference_genome: {source: history}
    position: {left: 600, top: 0}
  H3K27ac:
    tool_id: enhound_chip_fold_change
    doc: Reads to enrichment over the control.
    in: {replicates_0|chip: Sort H3K27ac/output, controls_0|control: Sort controls/output, reference_genome|genome: Genome}
    state:
      replicates:
      - {}
      controls:
      - {}
      reference_genome: {source: history}
    position: {left: 600, top: 260}
  H3K4me1:
    tool_id: enhound_chip_fold_change
    doc: Reads to enrichment over the control.
    in: {replicates_0|chip: Sort H3K4me1/output, controls_0|control: Sort controls/output, reference_genome|genome: Genome}
    state:
      replicates:
      - {}
      controls:
      - {}
      reference_genome: {source: history}
    position: {left: 600, top: 520}
  Call DMRs:
    tool_id: enhound_call_dmrs
    doc: Compare the methylation of the samples.
    in: {cohort|collection: Sort calls/output, reference_genome|genome: Genome}
    state:
      cohort: {layout: collections}
      reference_genome: {source: history}
    position: {left: 600, top: 780}
  References:
    tool_id: enhound_reptile_references
    doc: Sum all the samples once.
    in: {cohort|marks_0|collection: Methylation/output, cohort|marks_1|collection: H3K27ac/model_track,
      cohort|marks_2|collection: H3K4me1/model_track, dmrs: Call DMRs/output, reference_genome|genome: Genome}
    state:
      cohort:
        layout: collections
        marks:
        - mark: {chosen: Meth}
        - mark: {chosen: H3K27ac}
        - mark: {chosen: H3K4me1}
      reference_genome: {source: history}
    position: {left: 900, top: 0}
  Predict:
    tool_id: enhound_reptile_predict
    doc: Scan the genome of each sample.
    in: {marks_0|file: Methylation/output, marks_1|file: H3K27ac/model_track, marks_2|file: H3K4me1/model_track,
      dmrs: Call DMRs/output, references_file: References/output, reference_genome|genome: Genome}
    state:
      marks:
      - mark: {chosen: Meth}
      - mark: {chosen: H3K27ac}
      - mark: {chosen: H3K4me1}
      reference_genome: {source: history}
    position: {left: 1200, top: 0}
  Combine:
    tool_id: enhound_combine
    doc: Make one clean list and set promoters apart.
    in: {reptile: Predict/output, annotation: Genes, reference_genome|genome: Genome}
    state:
      reference_genome: {source: history}
    position: {left: 1500, top: 0}
