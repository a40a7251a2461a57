# Written by `make generate` from tools/front_ends/galaxy_workflows.py.
class: GalaxyWorkflow
label: Train a REPTILE model
doc: Train a model on one sample's EP300 peaks and ChIP-seq reads, and cross-validate it.
license: MIT
release: 0.2.0
creator:
- {class: Organization, name: enhound developers}
inputs:
  EP300 peaks:
    type: data
    format: [bed, encodepeak, bigbed, gff, interval, tabular, tabular.gz]
    doc: Best as narrowPeak.
    position: {left: 0, top: 0}
  H3K27ac reads:
    type: data
    format: [bam, unsorted.bam, cram, bed, tabular, tabular.gz, npz]
    doc: Aligned reads of the same sample.
    position: {left: 0, top: 260}
  H3K4me1 reads:
    type: data
    format: [bam, unsorted.bam, cram, bed, tabular, tabular.gz, npz]
    doc: Aligned reads of the same sample.
    position: {left: 0, top: 520}
  Control reads:
    type: data
    format: [bam, unsorted.bam, cram, bed, tabular, tabular.gz, npz]
    doc: Aligned reads of its control.
    position: {left: 0, top: 780}
  Genome:
    type: data
    format: [fasta, fasta.gz, len, tabular]
    doc: A FASTA, or a table of chromosome names and lengths. Not needed if the datasets have a build,
      such as hg38.
    optional: true
    position: {left: 0, top: 1040}
  Genes:
    type: data
    format: [gtf, gtf.gz, gff3, gff3.gz, bed, tabular, tabular.gz, tsv, csv]
    doc: GTF, GFF3 or a table of transcription start sites.
    position: {left: 0, top: 1300}
outputs:
  Model: {outputSource: Train/output}
  Description: {outputSource: Describe/output}
  Cross-validation: {outputSource: Cross-validate/output}
steps:
  H3K27ac:
    tool_id: enhound_chip_fold_change
    tool_version: 0.2.0+galaxy0
    doc: Reads to enrichment over the control.
    in: {replicates_0|chip: H3K27ac reads, controls_0|control: Control reads, reference_genome|genome: Genome}
    state:
      replicates:
      - chip: {__class__: ConnectedValue}
      controls:
      - control: {__class__: ConnectedValue}
      open_chromatin: false
      sample: null
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      constants: {chip_bin_size: 100, chip_fragment_length: 300, chip_min_mapq: 10, chip_max_insert: 2000,
        chip_keep_duplicates: false, chip_pseudocount: 0.01, chip_control_flank: 2}
    position: {left: 300, top: 0}
  H3K4me1:
    tool_id: enhound_chip_fold_change
    tool_version: 0.2.0+galaxy0
    doc: Reads to enrichment over the control.
    in: {replicates_0|chip: H3K4me1 reads, controls_0|control: Control reads, reference_genome|genome: Genome}
    state:
      replicates:
      - chip: {__class__: ConnectedValue}
      controls:
      - control: {__class__: ConnectedValue}
      open_chromatin: false
      sample: null
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      constants: {chip_bin_size: 100, chip_fragment_length: 300, chip_min_mapq: 10, chip_max_insert: 2000,
        chip_keep_duplicates: false, chip_pseudocount: 0.01, chip_control_flank: 2}
    position: {left: 300, top: 260}
  Label:
    tool_id: enhound_reptile_training_set
    tool_version: 0.2.0+galaxy0
    doc: Distal EP300 peaks are enhancers; promoters and random regions are not.
    in: {peaks: EP300 peaks, annotation: Genes, reference_genome|genome: Genome}
    state:
      peaks: {__class__: ConnectedValue}
      annotation: {__class__: ConnectedValue}
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      exclude: null
      constants: {reptile_positives: 5000, reptile_promoter_ratio: 1.0, reptile_background_ratio: 6.0,
        reptile_region_width: 2000, seed: 0}
    position: {left: 300, top: 520}
  Tabulate:
    tool_id: enhound_reptile_features
    tool_version: 0.2.0+galaxy0
    doc: Measure each mark in each region.
    in: {regions: Label/output, cohort|samples_0|marks_0|file: H3K27ac/model_track, cohort|samples_0|marks_1|file: H3K4me1/model_track,
      reference_genome|genome: Genome}
    state:
      regions: {__class__: ConnectedValue}
      cohort:
        layout: datasets
        samples:
        - name: training
          marks:
          - mark: {chosen: H3K27ac}
            file: {__class__: ConnectedValue}
          - mark: {chosen: H3K4me1}
            file: {__class__: ConnectedValue}
      dmrs: null
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      keep_coverage: false
    position: {left: 600, top: 0}
  Train:
    tool_id: enhound_reptile_train
    tool_version: 0.2.0+galaxy0
    doc: Fit the forest.
    in: {regions: Tabulate/regions_table, background: Tabulate/background, labels: Label/labels}
    state:
      regions: {__class__: ConnectedValue}
      dmrs: null
      background: {__class__: ConnectedValue}
      labels: {__class__: ConnectedValue}
      samples:
      - {sample: training}
      name: custom
      constants:
        reptile_recipe: forest
        reptile_trees: 2000
        reptile_leaf_size: 1
        reptile_no_deviation: false
        marks: []
        references: []
        keep_failed_marks: false
        seed: 0
    position: {left: 900, top: 0}
    out:
      output: {rename: Model}
  Cross-validate:
    tool_id: enhound_evaluate_model
    tool_version: 0.2.0+galaxy0
    doc: Test the same recipe on held-out regions.
    in: {method|regions: Tabulate/regions_table, method|background: Tabulate/background, method|labels: Label/labels}
    state:
      method:
        name: reptile
        regions: {__class__: ConnectedValue}
        dmrs: null
        background: {__class__: ConnectedValue}
        labels: {__class__: ConnectedValue}
        samples:
        - {sample: training}
        ablations: false
        settings:
          reptile_recipe: forest
          reptile_trees: 2000
          reptile_leaf_size: 1
          reptile_no_deviation: false
          marks: []
          references: []
          other_references: []
      split: stratified
      folds: 5
      learning_curve: false
      constants: {cutoff: 0.5, bootstraps: 1000, seed: 0}
    position: {left: 900, top: 260}
    out:
      output: {rename: Cross-validation}
  Describe:
    tool_id: enhound_models
    tool_version: 0.2.0+galaxy0
    doc: Check the model file and say what it needs.
    in: {model: Train/output}
    state:
      model: {__class__: ConnectedValue}
    position: {left: 1200, top: 0}
    out:
      output: {rename: Description}
