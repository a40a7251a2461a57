"""Files that release 0.2.0 wrote from test_data/. They are never written again."""

from pathlib import Path

import pandas as pd
import pytest

import enhound
from enhound.cli.main import enhound as commands

SECOND = Path(__file__).parents[2] / "data" / "format2"
SAMPLES = ("heart", "brain")


def test_fragments_give_the_peaks_of_their_reads(tmp_path, test_data):
    for reads in SECOND / "fragments", test_data / "heart/heart_H3K27ac.bam":
        found = enhound.call_peaks(reads=reads, mark="H3K27ac", output=tmp_path / reads.stem)
    assert found.peaks_called > 20
    assert (tmp_path / "fragments").read_text() == (tmp_path / "heart_H3K27ac").read_text()


def test_profiles_give_the_values_that_they_gave(tmp_path):
    profiles = [SECOND / f"{sample}.profiles" for sample in SAMPLES]
    enhound.check_samples(profiles, output=tmp_path / "checks.tsv")
    then, now = (
        pd.read_table(folder / "checks.tsv").query("check == 'mark-agreement'")["value"].tolist()
        for folder in (SECOND / "run", tmp_path)
    )
    assert len(then) == 5 and now == then


def test_a_results_folder_gives_its_tables():
    results = enhound.read_results(SECOND / "run")
    assert all(len(results.links[name]) and len(results.genes[name]) for name in SAMPLES)
    assert set(results.consensus["id"]) & set(results.enhancers["brain"]["id"])
    assert len(results.changes["brain_vs_heart.H3K27ac"]) == len(results.consensus)
    assert "mean_b" in results.changes["brain_vs_heart.H3K27ac"]


@pytest.mark.parametrize("parts", [SAMPLES, ()])
def test_a_results_folder_gives_its_report(tmp_path, parts):
    stored = [SECOND / f"{sample}.sketch" for sample in parts]
    found = enhound.report(run=SECOND / "run/run.json", sketch=stored, output=tmp_path / "page")
    assert "enhound 0.2.0" in found.methods and list(found.status) == list(SAMPLES)
    assert ("Methylation around enhancers" in (tmp_path / "page").read_text()) == bool(parts)


@pytest.mark.parametrize(
    "line", (SECOND / "flags.txt").read_text().splitlines(), ids=lambda line: line.split()[0]
)
def test_each_command_still_takes_its_flags(line):
    name, *flags = line.split()
    taken = commands.get_command(None, name).params
    assert set(flags) <= {flag for each in taken for flag in each.opts + each.secondary_opts}
