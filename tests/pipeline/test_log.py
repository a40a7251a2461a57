"""What a run says of samples whose steps find the same."""

import re


def test_each_sample_has_its_lines_and_a_files_warning_comes_once(cli, test_data, tmp_path):
    genes = tmp_path / "genes.bed"
    spans = [line.split("\t") for line in (test_data / "genes.gtf").open() if "\tgene\t" in line]
    rows = [f"{s[0]}\t{s[3]}\t{s[4]}\tg{n}\t0\t{s[6] if n else '.'}\n" for n, s in enumerate(spans)]
    genes.write_text("".join(rows))
    peaks = test_data / "heart/heart_H3K27ac.broadPeak"
    said = cli(
        *("run", "--file", "a", "H3K27ac", peaks, "--file", "b", "H3K27ac", peaks),
        *("--genome", test_data / "genome.sizes", "--annotation", genes),
        *("--outdir", tmp_path / "out", "--threads", 1),
    ).stderr
    assert said.count("Genes with a link") == 2
    assert len(re.findall(r"Warning: .*genes.bed: 1 of", said)) == 1
    reasons = re.findall(r"enhancers; left out: (.*)", said)
    assert len(reasons) == 2 and "near promoters" in reasons[0]
