# Written by `make generate` from tools/front_ends/galaxy_workflows.py.
class: GalaxyWorkflow
label: GEP from peaks
doc: Call enhancers in each of two or more samples from its peaks, and compare the samples.
license: MIT
release: 0.2.0
creator:
- {class: Organization, name: enhound developers}
inputs:
  H3K27ac peaks:
    type: collection
    format: [bed, encodepeak, bigbed, gff, interval, tabular, tabular.gz]
    doc: 'narrowPeak, broadPeak or BED: a collection with an element for each sample, named after it.'
    collection_type: list
    position: {left: 0, top: 0}
  H3K4me1 peaks:
    type: collection
    format: [bed, encodepeak, bigbed, gff, interval, tabular, tabular.gz]
    doc: 'narrowPeak, broadPeak or BED: a collection with an element for each sample, named after it.'
    collection_type: list
    position: {left: 0, top: 260}
  Open-chromatin peaks:
    type: collection
    format: [bed, encodepeak, bigbed, gff, interval, tabular, tabular.gz]
    doc: 'DNase-seq or ATAC-seq peaks: a collection with an element for each sample, named after it.'
    collection_type: list
    position: {left: 0, top: 520}
  Genome:
    type: data
    format: [fasta, fasta.gz, len, tabular]
    doc: A FASTA, or a table of chromosome names and lengths. Not needed if the datasets have a build,
      such as hg38.
    optional: true
    position: {left: 0, top: 780}
  Genes:
    type: data
    format: [gtf, gtf.gz, gff3, gff3.gz, bed, tabular, tabular.gz, tsv, csv]
    doc: GTF, GFF3 or a table of transcription start sites.
    position: {left: 0, top: 1040}
outputs:
  Enhancers: {outputSource: Combine/output}
  Enhancer tables: {outputSource: Link/table}
  Links to genes: {outputSource: Link/output}
  Consensus: {outputSource: Compare/output}
  Consensus BED: {outputSource: Compare/bed}
steps:
  Match:
    tool_id: enhound_match_samples
    tool_version: 0.2.0+galaxy0
    doc: Find each element's sample, and stop unless all collections have the same ones.
    in: {marks_0|collection: H3K27ac peaks, marks_1|collection: H3K4me1 peaks, marks_2|collection: Open-chromatin
        peaks}
    state:
      marks:
      - mark: {chosen: H3K27ac}
        collection: {__class__: ConnectedValue}
      - mark: {chosen: H3K4me1}
        collection: {__class__: ConnectedValue}
      - mark: {chosen: DNase}
        collection: {__class__: ConnectedValue}
      controls: null
    position: {left: 300, top: 0}
  Name H3K27ac:
    tool_id: __RELABEL_FROM_FILE__
    tool_version: 1.1.0
    doc: Name the elements after their samples.
    in: {input: H3K27ac peaks, how|labels: Match/output}
    state:
      input: {__class__: ConnectedValue}
      how:
        how_select: tabular
        labels: {__class__: ConnectedValue}
        strict: false
    out:
      output: {hide: true}
    position: {left: 600, top: 0}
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
    position: {left: 900, top: 0}
  Name H3K4me1:
    tool_id: __RELABEL_FROM_FILE__
    tool_version: 1.1.0
    doc: Name the elements after their samples.
    in: {input: H3K4me1 peaks, how|labels: Match/output}
    state:
      input: {__class__: ConnectedValue}
      how:
        how_select: tabular
        labels: {__class__: ConnectedValue}
        strict: false
    out:
      output: {hide: true}
    position: {left: 600, top: 260}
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
    position: {left: 900, top: 260}
  Name DNase:
    tool_id: __RELABEL_FROM_FILE__
    tool_version: 1.1.0
    doc: Name the elements after their samples.
    in: {input: Open-chromatin peaks, how|labels: Match/output}
    state:
      input: {__class__: ConnectedValue}
      how:
        how_select: tabular
        labels: {__class__: ConnectedValue}
        strict: false
    out:
      output: {hide: true}
    position: {left: 600, top: 520}
  Sort DNase:
    tool_id: __SORTLIST__
    tool_version: 1.0.0
    doc: Galaxy pairs collections by position, so put the samples in one order.
    in: {input: Name DNase/output}
    state:
      input: {__class__: ConnectedValue}
      sort_type: {sort_type: alpha}
    out:
      output: {hide: true}
    position: {left: 900, top: 520}
  Predict:
    tool_id: enhound_gep_predict
    tool_version: 0.2.0+galaxy0
    doc: Preselect, score and shrink windows.
    in: {marks_0|file: Sort H3K27ac/output, marks_1|file: Sort H3K4me1/output, marks_2|file: Sort DNase/output,
      annotation: Genes, reference_genome|genome: Genome}
    state:
      marks:
      - mark: {chosen: H3K27ac}
        file: {__class__: ConnectedValue}
      - mark: {chosen: H3K4me1}
        file: {__class__: ConnectedValue}
      - mark: {chosen: DNase}
        file: {__class__: ConnectedValue}
      sample: null
      annotation: {__class__: ConnectedValue}
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      regions: null
      model_choice: {source: auto}
      blacklist: null
      constants: {gep_window: 500, gep_step: 250, gep_promoter_upstream: 1000, gep_promoter_downstream: 500,
        gep_cutoff: 0.5, skip_if_no_model: false}
    position: {left: 1200, top: 0}
  Combine:
    tool_id: enhound_combine
    tool_version: 0.2.0+galaxy0
    doc: Centre the calls on open chromatin and set promoters apart.
    in: {gep: Predict/calls, annotation: Genes, reference_genome|genome: Genome, marks_0|file: Sort H3K27ac/output,
      marks_1|file: Sort H3K4me1/output, marks_2|file: Sort DNase/output}
    state:
      reptile: null
      gep: {__class__: ConnectedValue}
      annotation: {__class__: ConnectedValue}
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      marks:
      - mark: {chosen: H3K27ac}
        file: {__class__: ConnectedValue}
      - mark: {chosen: H3K4me1}
        file: {__class__: ConnectedValue}
      - mark: {chosen: DNase}
        file: {__class__: ConnectedValue}
      sample: null
      with_states: false
      dmrs: null
      gep_model_choice: {source: auto}
      blacklist: null
      constants: {site_width: 500, split_width: 2000, flank_width: 1000, join_width: 3000, lone_score: 700,
        max_sites: 100000, promoter_distance: 1000, noncoding_distance: 200, gep_window: 500}
    position: {left: 1500, top: 0}
    out:
      output: {rename: Enhancers}
  Link:
    tool_id: enhound_link_genes
    tool_version: 0.2.0+galaxy0
    doc: Find the genes that each enhancer may act on.
    in: {regions: Combine/table, marks_0|file: Sort H3K27ac/output, marks_1|file: Sort DNase/output, annotation: Genes,
      reference_genome|genome: Genome}
    state:
      regions: {__class__: ConnectedValue}
      marks:
      - mark: {chosen: H3K27ac}
        file: {__class__: ConnectedValue}
      - mark: {chosen: DNase}
        file: {__class__: ConnectedValue}
      sample: null
      annotation: {__class__: ConnectedValue}
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      evidence: []
      blacklist: null
      links: {expression: null, expression_column: null, ubiquitous_genes: null, link_min_score: null,
        link_model: null}
    position: {left: 1800, top: 0}
    out:
      table: {rename: Enhancer tables}
      output: {rename: Links to genes}
  Compare:
    tool_id: enhound_consensus
    tool_version: 0.2.0+galaxy0
    doc: Find the enhancers that samples share, and the specific ones.
    in: {cohort|collection: Link/table, cohort|signals_0|files: Sort H3K27ac/output, cohort|signals_1|files: Sort
        DNase/output, cohort|calls_0|files: Predict/calls, reference_genome|genome: Genome, annotation: Genes}
    state:
      cohort:
        layout: collections
        collection: {__class__: ConnectedValue}
        signals:
        - mark: {chosen: H3K27ac}
          files: {__class__: ConnectedValue}
        - mark: {chosen: DNase}
          files: {__class__: ConnectedValue}
        calls:
        - method: gep
          files: {__class__: ConnectedValue}
      conditions: []
      sample_states: null
      reference_genome:
        source: history
        genome: {__class__: ConnectedValue}
      annotation: {__class__: ConnectedValue}
      dmrs: null
      sites: null
      blacklist: null
      constants: {specific_margin: 3.5, specific_fdr: 0.05, site_width: 500, split_width: 2000, flank_width: 1000,
        join_width: 3000, lone_score: 700, max_sites: 100000, promoter_distance: 1000, noncoding_distance: 200}
    position: {left: 2100, top: 0}
    out:
      output: {rename: Consensus}
      bed: {rename: Consensus BED}
