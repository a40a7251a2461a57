- doc: The simulated cohort.
  job:
    EP300 peaks: {class: File, path: ../../test_data/heart/heart_P300.narrowPeak, filetype: bed}
    H3K27ac reads: {class: File, path: ../../test_data/heart/heart_H3K27ac.bam, filetype: bam}
    H3K4me1 reads: {class: File, path: ../../test_data/heart/heart_H3K4me1.bam, filetype: bam}
    Control reads: {class: File, path: ../../test_data/heart/heart_control.bam, filetype: bam}
    Genome: {class: File, path: ../../test_data/genome.sizes, filetype: tabular}
    Genes: {class: File, path: ../../test_data/genes.gtf, filetype: gtf}
  outputs:
    Description:
      asserts:
      - {that: has_text, text: H3K27ac}
      - {that: has_text, text: H3K4me1}
    Cross-validation:
      asserts:
      - {that: has_text_matching, expression: auroc\t(1|0\.9)}
