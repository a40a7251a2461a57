- doc: The simulated cohort.
  job:
    H3K27ac peaks:
      class: Collection
      collection_type: list
      elements:
      - {identifier: heart, class: File, path: ../../test_data/heart/heart_H3K27ac.broadPeak, filetype: bed}
      - {identifier: brain, class: File, path: ../../test_data/brain/brain_H3K27ac.broadPeak, filetype: bed}
    H3K4me1 peaks:
      class: Collection
      collection_type: list
      elements:
      - {identifier: brain, class: File, path: ../../test_data/brain/brain_H3K4me1.broadPeak, filetype: bed}
      - {identifier: heart, class: File, path: ../../test_data/heart/heart_H3K4me1.broadPeak, filetype: bed}
    Open-chromatin peaks:
      class: Collection
      collection_type: list
      elements:
      - {identifier: heart, class: File, path: ../../test_data/heart/heart_DNase.narrowPeak, filetype: bed}
      - {identifier: brain, class: File, path: ../../test_data/brain/brain_DNase.narrowPeak, filetype: bed}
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
    Consensus:
      asserts:
      - {that: has_text, text: "score_brain\tscore_heart"}
      - {that: has_n_lines, min: 30}
      - {that: has_text_matching, expression: '\tSim\d+\t', min: 20}
