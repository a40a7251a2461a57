- doc: The simulated cohort.
  job:
    Methylation calls:
      class: Collection
      collection_type: list
      elements:
      - {identifier: heart, class: File, path: ../../test_data/heart/heart_Meth.bismark.cov.gz, filetype: tabular}
      - {identifier: brain, class: File, path: ../../test_data/brain/brain_Meth.modkit.tsv.gz, filetype: tabular}
    H3K27ac reads:
      class: Collection
      collection_type: list
      elements:
      - {identifier: brain, class: File, path: ../../test_data/brain/brain_H3K27ac.bam, filetype: bam}
      - {identifier: heart, class: File, path: ../../test_data/heart/heart_H3K27ac.bam, filetype: bam}
    H3K4me1 reads:
      class: Collection
      collection_type: list
      elements:
      - {identifier: heart, class: File, path: ../../test_data/heart/heart_H3K4me1.bam, filetype: bam}
      - {identifier: brain, class: File, path: ../../test_data/brain/brain_H3K4me1.bam, filetype: bam}
    Control reads:
      class: Collection
      collection_type: list
      elements:
      - {identifier: heart, class: File, path: ../../test_data/heart/heart_control.bam, filetype: bam}
      - {identifier: brain, class: File, path: ../../test_data/brain/brain_control.bam, filetype: bam}
    Genome: {class: File, path: ../../test_data/genome.sizes, filetype: tabular}
    Genes: {class: File, path: ../../test_data/genes.gtf, filetype: gtf}
  outputs:
    Enhancers:
      element_tests:
        brain:
          asserts:
          - {that: has_n_columns, n: 6}
          - {that: has_line_matching, expression: 'chr[12]\t\d+\t\d+\t\S+\t\d+\t\.', min: 20, max: 70}
        heart:
          asserts:
          - {that: has_n_columns, n: 6}
          - {that: has_line_matching, expression: 'chr[12]\t\d+\t\d+\t\S+\t\d+\t\.', min: 20, max: 70}
    Enhancer tables:
      element_tests:
        heart:
          asserts:
          - {that: has_text, text: nearest_gene}
          - {that: has_n_lines, min: 20}
    DMRs:
      asserts:
      - {that: has_text, text: level_heart}
      - {that: has_n_lines, min: 10}
