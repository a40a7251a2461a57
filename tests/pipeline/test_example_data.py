"""Example data must come out clean."""

import pytest

import enhound


def warnings_of(folder, outdir):
    files = {"genome": folder / "genome.sizes", "annotation": folder / "genes.gtf"}
    enhound.run(input=folder / "samplesheet.csv", outdir=outdir, threads=1, **files)
    run = enhound.read_results(outdir).run
    return run.warnings + [warning for step in run.steps for warning in step.warnings]


def test_the_test_data_draw_no_warning(test_data, tmp_path):
    assert not warnings_of(test_data, tmp_path)


@pytest.mark.parametrize("marks", [("none", "H3K27ac"), ("H3K27ac", "none")])
def test_simulated_h3k27ac_alone_is_no_weak_chip(cli, tmp_path, marks):
    design = "--samples", 1, "--genome-size", 8_000_000, "--bare-reads"
    cli("simulate", "--outdir", tmp_path / "in", *design, "--marks", marks[0], "--peaks", marks[1])
    assert not [text for text in warnings_of(tmp_path / "in", tmp_path / "out") if "weak" in text]
