# Written by `make generate` from tools/front_ends/galaxy_workflows.py.
class: GalaxyWorkflow
label: REPTILE from raw files
doc: Call enhancers in two or more samples from their methylation calls and ChIP-seq reads.
license: MIT
release: 0.2.0
creator:
- {class: Organization, name: enhound developers}
inputs:
  Methylation calls:
    type: collection
    format: [tabular, tabular.gz, txt, npz]
    doc: 'Per-cytosine calls: a collection with an element for each sample, named after it.'
    collection_type: list
    position: {left: 0, top: 0}
  H3K27ac reads:
    type: collection
    format: [bam, unsorted.bam, cram, bed, tabular, tabular.gz, npz]
    doc: 'Aligned reads: a collection with an element for each sample, named after it.'
    collection_type: list
    position: {left: 0, top: 260}
  H3K4me1 reads:
    type: collection
    format: [bam, unsorted.bam, cram, bed, tabular, tabular.gz, npz]
    doc: 'Aligned reads: a collection with an element for each sample, named after it.'
    collection_type: list
    position: {left: 0, top: 520}
  Control reads:
    type: collection
    format: [bam, unsorted.bam, cram, bed, tabular, tabular.gz, npz]
    doc: 'Aligned reads: a collection with an element for each sample, named after it.'
    collection_type: list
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
  Enhancers: {outputSource: Combine/output}
  Enhancer tables: {outputSource: Combine/table}
  DMRs: {outputSource: Call DMRs/output}
  Score tracks: {outputSource: Predict/scores}
steps:
  Match:
    tool_id: enhound_match_samples
    tool_version: 0.2.0+galaxy0
    doc: Find each element's sample, and stop unless all collections have the same ones.
    in: {marks_0|collection: Methylation calls, marks_1|collection: H3K27ac reads, marks_2|collection: H3K4me1
        reads, controls: Control reads}
    state:
      marks:
      - mark: {chosen: Meth}
        collection: {__class__: ConnectedValue}
      - mark: {chosen: H3K27ac}
        collection: {__class__: ConnectedValue}
      - mark: {chosen: H3K4me1}
        collection: {__class__: ConnectedValue}
      controls: {__class__: ConnectedValue}
    position: {left: 300, top: 0}
  Name Meth:
    tool_id: __RELABEL_FROM_FILE__
    tool_version: 1.1.0
    doc: Name the elements after their samples.
    in: {input: Methylation calls, how|labels: Match/output}
    state:
      input: {__class__: ConnectedValue}
      how:
        how_select: tabular
        labels: {__class__: ConnectedValue}
        strict: false
    out:
      output: {hide: true}
    position: {left: 600, top: 0}
  Sort Meth:
    tool_id: __SORTLIST__
    tool_version: 1.0.0
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: Name Meth/output}
    state:
      input: {__class__: ConnectedValue}
      sort_type: {sort_type: alpha}
    out:
      output: {hide: true}
    position: {left: 900, top: 0}
  Name H3K27ac:
    tool_id: __RELABEL_FROM_FILE__
    tool_version: 1.1.0
    doc: Name the elements after their samples.
    in: {input: H3K27ac reads, how|labels: Match/output}
    state:
      input: {__class__: ConnectedValue}
      how:
        how_select: tabular
        labels: {__class__: ConnectedValue}
        strict: false
    out:
      output: {hide: true}
    position: {left: 600, top: 260}
  Sort H3K27ac:
    tool_id: __SORTLIST__
    tool_version: 1.0.0
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: Name H3K27ac/output}
    state:
      input: {__class__: ConnectedValue}
      sort_type: {sort_type: alpha}
    out:
      output: {hide: true}
    position: {left: 900, top: 260}
  Name H3K4me1:
    tool_id: __RELABEL_FROM_FILE__
    tool_version: 1.1.0
    doc: Name the elements after their samples.
    in: {input: H3K4me1 reads, how|labels: Match/output}
    state:
      input: {__class__: ConnectedValue}
      how:
        how_select: tabular
        labels: {__class__: ConnectedValue}
        strict: false
    out:
      output: {hide: true}
    position: {left: 600, top: 520}
  Sort H3K4me1:
    tool_id: __SORTLIST__
    tool_version: 1.0.0
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: Name H3K4me1/output}
    state:
      input: {__class__: ConnectedValue}
      sort_type: {sort_type: alpha}
    out:
      output: {hide: true}
    position: {left: 900, top: 520}
  Name controls:
    tool_id: __RELABEL_FROM_FILE__
    tool_version: 1.1.0
    doc: Name the elements after their samples.
    in: {input: Control reads, how|labels: Match/output}
    state:
      input: {__class__: ConnectedValue}
      how:
        how_select: tabular
        labels: {__class__: ConnectedValue}
        strict: false
    out:
      output: {hide: true}
    position: {left: 600, top: 780}
  Sort controls:
    tool_id: __SORTLIST__
    tool_version: 1.0.0
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: Name controls/output}
    state:
      input: {__class__: ConnectedValue}
      sort_type: {sort_type: alpha}
    out:
      output: {hide: true}
    position: {left: 900, top: 780}
  Methylation:
    tool_id: enhound_wgbs_bin
    tool_version: 0.2.0+galaxy0
    doc: Calls to levels.
    in: {replicates_0|calls: Sort Meth/output, reference_genome|genome: Genome}
    state:
      replicates:
      - calls: {__class__: ConnectedValue}
      sample: null
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      constants: {bin_size: 100, format: auto}
    position: {left: 1200, top: 0}
  H3K27ac:
    tool_id: enhound_chip_fold_change
    tool_version: 0.2.0+galaxy0
    doc: Reads to enrichment over the control.
    in: {replicates_0|chip: Sort H3K27ac/output, controls_0|control: Sort controls/output, reference_genome|genome: Genome}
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
    position: {left: 1200, top: 260}
  H3K4me1:
    tool_id: enhound_chip_fold_change
    tool_version: 0.2.0+galaxy0
    doc: Reads to enrichment over the control.
    in: {replicates_0|chip: Sort H3K4me1/output, controls_0|control: Sort controls/output, reference_genome|genome: Genome}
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
    position: {left: 1200, top: 520}
  Call DMRs:
    tool_id: enhound_call_dmrs
    tool_version: 0.2.0+galaxy0
    doc: Compare the methylation of the samples.
    in: {cohort|collection: Sort Meth/output, reference_genome|genome: Genome}
    state:
      cohort:
        layout: collections
        collection: {__class__: ConnectedValue}
        format: auto
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      constants: {fdr: 0.01, merge_strands: false, dmr_max_gap: 250, dmr_min_sites: 2, dmr_extension: 150,
        dmr_residual_tail: 0.01}
    position: {left: 1200, top: 780}
    out:
      output: {rename: DMRs}
  References:
    tool_id: enhound_reptile_references
    tool_version: 0.2.0+galaxy0
    doc: Sum all the samples once.
    in: {cohort|marks_0|collection: Methylation/output, cohort|marks_1|collection: H3K27ac/model_track,
      cohort|marks_2|collection: H3K4me1/model_track, dmrs: Call DMRs/output, reference_genome|genome: Genome}
    state:
      cohort:
        layout: collections
        mark: {chosen: other, typed: null}
        collection: null
        marks:
        - mark: {chosen: Meth}
          collection: {__class__: ConnectedValue}
        - mark: {chosen: H3K27ac}
          collection: {__class__: ConnectedValue}
        - mark: {chosen: H3K4me1}
          collection: {__class__: ConnectedValue}
      dmrs: {__class__: ConnectedValue}
      model_choice: {source: auto}
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      constants:
        reptile_window: 2000
        reptile_step: 100
        references: []
    position: {left: 1500, top: 0}
  Predict:
    tool_id: enhound_reptile_predict
    tool_version: 0.2.0+galaxy0
    doc: Scan the genome of each sample.
    in: {marks_0|file: Methylation/output, marks_1|file: H3K27ac/model_track, marks_2|file: H3K4me1/model_track,
      dmrs: Call DMRs/output, references_file: References/output, reference_genome|genome: Genome}
    state:
      marks:
      - mark: {chosen: Meth}
        file: {__class__: ConnectedValue}
      - mark: {chosen: H3K27ac}
        file: {__class__: ConnectedValue}
      - mark: {chosen: H3K4me1}
        file: {__class__: ConnectedValue}
      sample: null
      dmrs: {__class__: ConnectedValue}
      references_file: {__class__: ConnectedValue}
      model_choice: {source: auto}
      blacklist: null
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      constants: {reptile_window: 2000, reptile_step: 100, reptile_cutoff: 0.5, reptile_peak_distance: 1000,
        keep_failed_marks: false}
    position: {left: 1800, top: 0}
    out:
      scores: {rename: Score tracks}
  Combine:
    tool_id: enhound_combine
    tool_version: 0.2.0+galaxy0
    doc: Make one clean list and set promoters apart.
    in: {reptile: Predict/output, annotation: Genes, reference_genome|genome: Genome}
    state:
      reptile: {__class__: ConnectedValue}
      gep: null
      annotation: {__class__: ConnectedValue}
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      marks: []
      sample: null
      with_states: false
      dmrs: null
      gep_model_choice: {source: auto}
      blacklist: null
      constants: {site_width: 500, split_width: 2000, flank_width: 1000, join_width: 3000, lone_score: 700,
        max_sites: 100000, promoter_distance: 1000, noncoding_distance: 200, gep_window: 500}
    position: {left: 2100, top: 0}
    out:
      output: {rename: Enhancers}
      table: {rename: Enhancer tables}
