"""What a rerun does with the files that it finds, and what stops a run."""

import errno
import os
import shutil
import signal
import tempfile

import pytest

import enhound
from enhound.base.errors import explained
from enhound.formats.stored.archive import Archive
from enhound.pipeline.workspace import Workspace
from enhound.steps.combine import combine


@pytest.fixture
def run(tmp_path, test_data):
    def run(*samples, **flags):
        for path in (p for sample in samples for p in test_data.glob(f"{sample}/*[Dc][N.]*Peak")):
            if not (tmp_path / path.name).exists():
                shutil.copy(path, tmp_path)
        rows = [(s, "DNase", tmp_path / f"{s}_DNase.narrowPeak") for s in samples]
        rows += [(s, "H3K27ac", tmp_path / f"{s}_H3K27ac.broadPeak") for s in samples]
        files = {"genome": test_data / "genome.sizes", "annotation": test_data / "genes.gtf"}
        return enhound.run(file=rows, outdir=tmp_path / "out", **files, **flags)

    return run


def outdated(tmp_path):
    folder = tmp_path / "out/outdated"
    return {str(path.relative_to(folder)) for path in folder.rglob("*.old")}


def test_stale_results_go_even_without_our_own_folder(run, tmp_path):
    run("heart", "limb", figures=True)
    shutil.rmtree(tmp_path / "out/.enhound")
    (tmp_path / "out/multiqc/mine.html").touch()
    run("heart")
    left = {path.name for path in (tmp_path / "out").iterdir()}
    assert not left & {"limb", "consensus.tsv", "consensus.bed"}
    assert not [*tmp_path.glob("out/figures/*.png"), *tmp_path.glob("out/figures/*limb*")]
    assert (tmp_path / "out/multiqc/mine.html").exists()
    assert "heart/heart.enhancers.bed.old" not in outdated(tmp_path)


@pytest.mark.parametrize("flags", [{}, {"site_width": 400}], ids=["same options", "other options"])
def test_a_result_that_the_user_edited_is_kept_and_no_other(run, tmp_path, flags):
    run("heart")
    (tmp_path / "out/heart/heart.enhancers.tsv").write_text("my notes")
    run("heart", **flags)
    assert outdated(tmp_path) == {"heart/heart.enhancers.tsv.old"}
    assert (tmp_path / "out/outdated/heart/heart.enhancers.tsv.old").read_text() == "my notes"
    assert (tmp_path / "out/heart/heart.enhancers.tsv").read_text().startswith("chrom")


def test_an_input_that_changes_is_an_error_and_spoils_no_later_run(run, tmp_path, monkeypatch):
    peaks, perform = tmp_path / "heart_DNase.narrowPeak", combine.perform

    def cut_short_first(values):
        peaks.write_text("".join(peaks.read_text().splitlines(keepends=True)[:20]))
        return perform(values)

    expected = run("heart", site_width=400).enhancers
    whole = peaks.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(enhound.InputError, match="changed during"):
        patch.setattr(combine, "perform", cut_short_first)
        run("heart", site_width=401)
    peaks.write_bytes(whole)
    assert run("heart", site_width=401).enhancers == expected


def test_an_interrupt_waits_until_the_results_are_in_place(run, tmp_path, monkeypatch):
    move = Workspace._move

    def interrupted(*paths):
        os.kill(os.getpid(), signal.SIGINT)
        move(*paths)

    monkeypatch.setattr(Workspace, "_move", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run("heart")
    assert len(enhound.read_results(tmp_path / "out").enhancers["heart"]) > 10


def test_names_that_start_like_formulas_come_back_as_they_were(run, tmp_path, test_data):
    (tmp_path / "regions").write_text("chr1\t9000\t9900\t+58kb_enh\nchr1\t20000\t20900\t-5kb\n")
    reads = [("a", "H3K27ac", test_data / "heart/heart_H3K27ac.bam")]
    enhound.run(file=reads, regions=tmp_path / "regions", outdir=tmp_path / "out")
    enhound.activity_score(regions=tmp_path / "regions", output=tmp_path / "table")
    for path in tmp_path / "out/a/a.regions.reptile.tsv", tmp_path / "table":
        assert {"+58kb_enh", "-5kb"} <= set(path.read_text().split())


def test_running_out_of_room_or_of_files_is_named_as_such(monkeypatch, tmp_path):
    assert tempfile.gettempdir() in explained(OSError(errno.ENOSPC, "No space left on device"))
    assert (
        explained(OSError(errno.ENOSPC, "No space", "results/a.bed")) == "results/a.bed: No space."
    )
    for file, named in (None, "a scratch file"), ("results/a.bed", "results/a.bed"):
        message = explained(OSError(errno.EFBIG, "File too large", file))
        assert message.startswith(named) and "ulimit -f" in message

    def too_many(_):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr("zipfile.ZipFile", too_many)
    with pytest.raises(OSError) as raised:
        Archive(tmp_path / "counts", "read counts", 1)
    assert "ulimit -n" in explained(raised.value)
