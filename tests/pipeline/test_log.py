"""What a run says of samples whose steps find the same."""

import logging
import re

import pytest

import enhound
from enhound.base.messages import Message
from enhound.pipeline.said_once import Voice, merged
from enhound.pipeline.tasks import Plan, Task


def test_what_two_samples_share_is_said_once_with_their_names(cli, test_data, tmp_path):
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
    assert "  Files of a and b: H3K27ac (peaks)\n" in said
    assert "  a and b: enhancers ranked by H3K27ac\n" in said
    assert said.count("Genes with a link") == 1 and "link-genes a and b: " in said
    assert len(re.findall(r"Warning: .*genes.bed: 1 of", said)) == 1
    [reasons] = re.findall(r"combine a and b: .* enhancers; left out: (.*)", said)
    assert "near promoters" in reasons


def test_a_programs_own_handler_hears_each_thing_once(caplog, test_data, tmp_path):
    caplog.set_level(logging.INFO, "enhound")
    rows = [(s, "H3K27ac", test_data / f"{s}/{s}_H3K27ac.broadPeak") for s in ("heart", "limb")]
    enhound.run(file=rows, genome=test_data / "genome.sizes", outdir=tmp_path, threads=1)
    assert caplog.text.count("No gene annotation") == 1 and not caplog.handler.filters
    assert "combine limb: the same warning as from combine heart" in caplog.text
    assert re.findall(r"combine (\w+): .*\d+ enhancers", caplog.text) == ["heart", "limb"]


def test_the_plans_lines_merge_only_over_samples():
    lines = ["GEP for a: no peaks.", "GEP for b 1: no peaks.", "GEP for c: no genes.", "a: x: y"]
    assert merged([*lines, "DMRs: x: y", "no colon"], ["a", "b 1", "c"]) == [
        *("GEP for a and b 1: no peaks.", *lines[2:], "DMRs: x: y", "no colon")
    ]


@pytest.mark.parametrize(("count", "who"), [(20, "all 20 samples"), (19, "all samples but s19")])
def test_many_samples_are_not_all_named(count, who):
    samples = [f"s{n}" for n in range(20)]
    assert merged([f"{name}: x" for name in samples[:count]], samples) == [f"{who}: x"]


@pytest.fixture
def voice_of(caplog):
    """Three tasks of one step, and what is said once each of the first has ended with a text."""
    caplog.set_level(logging.INFO, "enhound")
    tasks = [Task("step", {}, {}, *name) for name in (("a", "ac"), ("a", "me"), ("b", "ac"))]

    def heard(*texts, level=logging.INFO):
        voice = Voice()
        voice.expect(Plan(tasks, [{"sample": "a"}, {"sample": "b"}]), 0)
        for task, text in zip(tasks, texts, strict=False):
            voice.hear(task, [Message("enhound", level, text)])
        return voice

    return heard


def test_advice_comes_once_and_each_task_keeps_its_numbers(voice_of, caplog):
    voice_of(*(f"{n} reads. Give more." for n in (1, 2, 1)))
    assert caplog.messages == [
        *("step a ac and b: 1 reads.", "step a and b: Give more.", "step a me: 2 reads.")
    ]


def test_a_warning_does_not_wait_and_its_repeats_take_one_line(voice_of, caplog):
    voice = voice_of("a: thin", "a: thin", level=logging.WARNING)
    assert caplog.messages == ["a: thin [step a ac]"]
    voice.hear(Task("step", {}, {}, "b", "ac"), [Message("enhound", logging.WARNING, "b: thin")])
    assert caplog.messages[1:] == ["step a me and b: the same warning as from step a ac"]


def test_nothing_is_lost_if_a_steps_last_task_never_runs(voice_of, caplog):
    voice_of("One. Two.").say_rest()
    assert caplog.messages == ["step a ac: One. Two."]
