class: GalaxyWorkflow
label: Train a REPTILE model
doc: Train a model on one sample's EP300 peaks and ChIP-seq reads, and cross-validate it.
license: MIT
release: '0.1'
creator:
- {class: Organization, name: enhound developers}
inputs:
  EP300 peaks:
    type: data
    doc: Best as narrowPeak.
    position: {left: 0, top: 0}
  H3K27ac reads:
    type: data
    doc: Aligned reads of the same sample.
    position: {left: 0, top: 130}
  H3K4me1 reads:
    type: data
    doc: Aligned reads of the same sample.
    position: {left: 0, top: 260}
  Control reads:
    type: data
    doc: Aligned reads of its control.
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
  Model: {outputSource: Train/output}
  Description: {outputSource: Describe/output}
  Cross-validation: {outputSource: Cross-validate/output}
steps:
  H3K27ac:
    tool_id: enhound_chip_fold_change
    doc: Reads to enrichment over the control.
    in: {replicates_0|chip: H3K27ac reads, controls_0|control: Control reads, reference_genome|genome: Genome}
    state:
      replicates:
      - {}
      controls:
      - {}
      reference_genome: {source: history}
    position: {left: 300, top: 0}
  H3K4me1:
    tool_id: enhound_chip_fold_change
    doc: Reads to enrichment over the control.
    in: {replicates_0|chip: H3K4me1 reads, controls_0|control: Control reads, reference_genome|genome: Genome}
    state:
      replicates:
      - {}
      controls:
      - {}
      reference_genome: {source: history}
    position: {left: 300, top: 260}
  Label:
    tool_id: enhound_reptile_training_set
    doc: Distal EP300 peaks are enhancers; promoters and random regions are not.
    in: {peaks: EP300 peaks, annotation: Genes, reference_genome|genome: Genome}
    state:
      reference_genome: {source: history}
    position: {left: 300, top: 520}
  Tabulate:
    tool_id: enhound_reptile_features
    doc: Measure each mark in each region.
    in: {regions: Label/output, cohort|samples_0|marks_0|file: H3K27ac/model_track, cohort|samples_0|marks_1|file: H3K4me1/model_track,
      reference_genome|genome: Genome}
    state:
      cohort:
        layout: datasets
        samples:
        - name: training
          marks:
          - mark: {chosen: H3K27ac}
          - mark: {chosen: H3K4me1}
      reference_genome: {source: history}
    position: {left: 600, top: 0}
  Train:
    tool_id: enhound_reptile_train
    doc: Fit the forest.
    in: {regions: Tabulate/regions_table, background: Tabulate/background, labels: Label/labels}
    state:
      samples:
      - {sample: training}
    position: {left: 900, top: 0}
  Cross-validate:
    tool_id: enhound_evaluate_model
    doc: Test the same recipe on held-out regions.
    in: {method|regions: Tabulate/regions_table, method|background: Tabulate/background, method|labels: Label/labels}
    state:
      method:
        name: reptile
        samples:
        - {sample: training}
    position: {left: 900, top: 260}
  Describe:
    tool_id: enhound_models
    doc: Check the model file and say what it needs.
    in: {model: Train/output}
    position: {left: 1200, top: 0}
