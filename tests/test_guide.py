"""The guide's commands, run as they are written."""

import gzip
import re
import shlex
from pathlib import Path

import pytest

import enhound

GUIDE = (Path(__file__).parents[1] / "docs/guide.md").read_text()
TASKS, EXAMPLE = GUIDE.split("## A worked example")


def test_the_worked_example_shows_what_it_says(cli, real_data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [sheet] = re.findall(r"```csv\n(.*?)```", EXAMPLE, re.DOTALL)
    Path("samplesheet.csv").write_text(sheet)
    for name in re.findall(r"wgEncode\S+", sheet) + re.findall(r"wget https\S+/(\S+)", EXAMPLE):
        [copy] = real_data.glob(f"*/{name.removeprefix('enrichr.').removesuffix('.gz')}.gz")
        packed = copy.read_bytes()
        Path(name).write_bytes(packed if name.endswith(".gz") else gzip.decompress(packed))
    for command in re.findall(r"(?m)^enhound (.*)", EXAMPLE.replace("\\\n", "")):
        cli(*shlex.split(command))
    results = enhound.read_results("results")
    sites, terms = results.consensus, results.enrichment.query("qvalue <= 0.05")
    stated = re.search(r"About (\d+),000 sites are specific to K562, and (\d+),000", EXAMPLE)
    counts = sites["specific_to"].value_counts()[["K562", "GM12878"]] / 1000
    assert counts.tolist() == pytest.approx(list(map(int, stated.groups())), rel=0.05)
    assert set(terms["subset"]) == {"specific to GM12878"}
    for term in ("cytokine production", "interferon", "B cell activation"):
        assert terms["name"].str.contains(term).any()
    locus = sites.query("chrom == 'chr11' and 5_240_000 < start < 5_330_000")
    control_region = locus.query("5_292_000 < start < 5_315_000")
    assert not locus["called_GM12878"].any() and set(control_region["best_gene"]) == {"HBE1"}
    assert control_region["other_genes"].str.startswith("HBG2,HBG1").all()


@pytest.mark.parametrize("flags", re.findall(r"\| `(--(?:contrast|formula|test) .*)` \|", TASKS))
def test_each_design_is_planned(cli, flags, test_data, tmp_path):
    rows = ["sample,mark,file,condition,donor,sex,age,hours,genotype,drug"]
    for n in range(8):
        (reads := tmp_path / f"{n}.bam").symlink_to(test_data / "heart/heart_H3K27ac.bam")
        group, drug = ("wt", "ko")[n // 4], ("no", "yes")[n % 2]
        design = f"{group},d{n % 4},{'fm'[n % 2]},{n * n % 7},{n // 2},{group},{drug}"
        rows.append(f"s{n},H3K27ac,{reads},{design}")
    (sheet := tmp_path / "sheet.csv").write_text("\n".join(rows))
    assert "\n  H3K27ac: " in cli("check", "--input", sheet, *shlex.split(flags)).stderr
