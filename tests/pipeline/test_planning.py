"""What `enhound check` decides, and the problems that it lists."""

import json

import numpy as np
import pytest

import enhound
from enhound import steps
from enhound.base.kinds import Kind
from enhound.base.options import Input, Output
from enhound.formats.annotation.sizes import read_genome
from enhound.formats.bigwig.writer import write_bigwig
from enhound.formats.sheets.identify import kind_of
from enhound.formats.sheets.samplesheet import Row, read_sheet
from enhound.genome.chromosomes import Genome
from enhound.pipeline.builder import PlanBuilder
from enhound.pipeline.checked_inputs import CheckedInputs
from enhound.pipeline.inspection import inspect
from enhound.pipeline.plan_samples import plan_samples
from enhound.pipeline.planner import planner_here
from enhound.pipeline.request import Constants, Request
from enhound.pipeline.store import row_of
from enhound.pipeline.tasks import Product
from enhound.steps.order import IN_RUN
from enhound.steps.shared.parameters import call, parameters


@pytest.fixture
def check(cli, tmp_path, test_data):
    """Check a sheet whose rows name files of the test cohort by their last part."""

    def run(*rows, flags=(), code=0, genome=True):
        def located(name):
            return str(next(test_data.glob(f"*/{name}"), name)) if name else ""

        cells = [[*row.split(","), "", ""][:5] for row in rows]
        lines = [",".join([s, m, located(f), located(c), form]) for s, m, f, c, form in cells]
        (tmp_path / "sheet.csv").write_text("\n".join(["sample,mark,file,control,format", *lines]))
        sizes = ["--genome", test_data / "genome.sizes"] if genome else []
        result = cli(
            "check", "--input", tmp_path / "sheet.csv", "--json", *sizes, *flags, code=code
        )
        return result.stderr if code else json.loads(result.stdout)

    return run


CHECKS = ("profile-sample", "check-samples")


def steps_of(plan):
    return [task["step"] for task in plan["tasks"] if task["step"] not in CHECKS]


def track(path, genome, low, high):
    values = (
        (name, np.linspace(low, high, -(-size // 100))) for name, size in genome.sizes.items()
    )
    write_bigwig(path, genome, 100, values, 1)
    return path.name


def test_every_argument_in_a_plan_is_a_parameter_of_its_step(test_data):
    request = Request(
        read_sheet(test_data / "samplesheet.csv"),
        genome=test_data / "genome.fa.gz",
        annotation=test_data / "genes.gtf",
        evidence=read_sheet(test_data / "evidence.csv", "category"),
        blacklist=test_data / "blacklist.bed",
        regions=test_data / "truth/promoters.bed",
        ep300_peaks=test_data / "heart/heart_P300.narrowPeak",
        known_enhancers=test_data / "truth/heart.enhancers.bed",
        training_sample="heart",
    )
    for task in planner_here(request)({}).tasks:
        accepted = {parameter.name for parameter in steps.load(task.step).parameters}
        assert {*task.arguments, *task.outputs} <= accepted, task.step


def test_every_kind_that_a_step_asks_for_is_given_or_made_before_it():
    known = {"sizes", "peaks"} | {
        p.spec.kind for p in parameters(Request) if hasattr(p.spec, "kind")
    }
    for step in map(steps.load, IN_RUN):
        specs = [parameter.spec for parameter in step.parameters]
        assert {spec.kind for spec in specs if isinstance(spec, Input)} <= known, step.name
        known |= {spec.kind for spec in specs if isinstance(spec, Output)}


def peak_request(test_data, **flags):
    rows = [row for row in read_sheet(test_data / "samplesheet.csv") if "Peak" in row.file.name]
    files = {"genome": test_data / "genome.sizes", "annotation": test_data / "genes.gtf"}
    return call(Request, {"sheet": rows} | files | flags)


def test_geps_window_and_model_reach_both_steps_that_score(test_data):
    tasks = planner_here(peak_request(test_data, gep_window=900, gep_model="gep-core"))({}).tasks
    predict, combine = (next(t for t in tasks if t.step == s) for s in ("gep-predict", "combine"))
    assert predict.arguments["gep_window"] == combine.arguments["gep_window"] == 900
    assert predict.arguments["model"] == combine.arguments["gep_model"] == "gep-core"


def test_an_empty_peak_file_has_no_say_in_the_model(check, tmp_path, test_data):
    (tmp_path / "none.bed").touch()
    rows = "a,H3K27ac,heart_H3K27ac.broadPeak", "a,DNase,heart_DNase.narrowPeak", "a,P300,none.bed"
    plan = check(*rows, flags=["--annotation", test_data / "genes.gtf"])
    assert plan["decisions"] == [
        "a: GEP on H3K27ac, DNase, with the model gep-k27ac-open",
        "a: enhancers ranked by H3K27ac, DNase",
    ]


def test_the_plan_names_only_the_marks_that_are_read(check, test_data):
    marks = {"H3K27ac": "H3K27ac", "ATAC": "DNase", "CTCF": "TF", "H3K27me3": "H3K27me3"}
    rows = (f"a,{mark},heart_{name}.*Peak" for mark, name in marks.items())
    assert check(*rows, flags=["--annotation", test_data / "genes.gtf"])["decisions"] == [
        "a: GEP on H3K27ac, ATAC, with the model gep-k27ac-open",
        "a: enhancers ranked by H3K27ac, ATAC",
    ]


def test_an_open_chromatin_track_serves_as_fold_change_or_once_converted(
    check, tmp_path, test_data
):
    genome = read_genome(test_data / "genome.sizes")
    plan = check(f"a,ATAC,{track(tmp_path / 'ratio.bw', genome, -1, 1)}")
    assert plan["decisions"] == ["a: enhancers ranked by ATAC"]
    rows = f"a,ATAC,{track(tmp_path / 'depth.bw', genome, 0, 90)}", "a,H3K27ac,heart_H3K27ac.*Peak"
    plan = check(*rows)
    assert steps_of(plan)[0] == "convert-track"
    assert (
        plan["decisions"][0].startswith("a: enhancers ranked by") and "ATAC" in plan["decisions"][0]
    )


def test_peaks_that_a_step_makes_reach_the_sample_as_given_ones_do(test_data):
    request = peak_request(test_data)
    builder = PlanBuilder(CheckedInputs(request, {f: inspect(f) for f in request.given_files()}))
    made = Product("heart/peaks/heart.CTCF.narrowPeak")
    builder.store.add(Kind.PEAKS, row_of(made, "heart", "CTCF"))
    plan_samples(builder, None)
    assert made in builder.plan.tasks[0].inputs and made not in builder.plan.tasks[1].inputs


def test_a_run_offers_the_settings_of_each_of_its_steps():
    of_steps = {each.settings for name in IN_RUN for each in steps.load(name).parameters}
    assert of_steps - {None} == {each.settings for each in parameters(Constants)}


def test_no_two_options_of_a_run_share_a_name():
    names = [parameter.name for parameter in parameters(Request)]
    assert len(names) == len(set(names))


def test_h3k27ac_alone_is_enough_and_the_bam_gives_the_genome(check):
    plan = check("a,h3k27AC,heart_H3K27ac.bam", genome=False)
    assert steps_of(plan)[:6] == [
        "collect-fragments",
        "chip-fold-change",
        "call-peaks",
        "prepare-sample",
        "reptile-predict",
        "combine",
    ]


def test_a_shared_control_is_decoded_once_and_replicates_are_pooled(check):
    plan = check(
        "a,H3K27ac,heart_H3K27ac.bam,heart_control.bam",
        "a,H3K27ac,brain_H3K27ac.bam,heart_control.bam",
        "a,H3K4me1,heart_H3K4me1.bam,heart_control.bam",
    )
    read = [file for task in plan["tasks"] for file in task["inputs"] if file.endswith(".bam")]
    assert len(read) == len(set(read)) == 4
    counts = [
        steps_of(plan).count(s) for s in ("collect-fragments", "chip-fold-change", "call-peaks")
    ]
    assert counts == [3, 2, 2]


def test_dmrs_are_called_for_two_methylomes_unless_they_are_given(check, test_data):
    rows = "a,WGBS,heart_Meth.*", "b,mCG,limb_Meth.*", "a,H3K27ac,heart_H3K27ac.bam"
    assert "call-dmrs" in steps_of(check(*rows))
    assert "call-dmrs" not in steps_of(check(*rows[1:]))
    assert "call-dmrs" not in steps_of(check(*rows, flags=["--dmrs", test_data / "truth/dmrs.bed"]))


def test_the_plan_names_each_files_kind(check):
    plan = check("a,H3K27ac,heart_H3K27ac.bam", "a,DNase,heart_DNase.*", "a,WGBS,heart_Meth.*")
    assert [each["kind"] for each in plan["files"]] == ["reads", "peaks", "methylation"]


def test_what_is_skipped_has_its_reason(check):
    plan = check(
        "a,H3K27ac,heart_H3K27ac.bam",
        "a,ATAC,heart_H3K4me3.bam",
        "a,ATAC,heart_DNase.narrowPeak",
        "a,H3K27ac,heart_H3K27ac.broadPeak",
        "b,Meth,limb_Meth.*",
    )
    reasons = " ".join(plan["skipped"])
    for reason in ["its peaks are given", "GEP for a: it needs --annotation", "only methylation"]:
        assert reason in reasons


def test_groups_without_reads_are_told_that_changes_are_not_tested(check, tmp_path, test_data):
    signal = track(tmp_path / "ratio.bw", read_genome(test_data / "genome.sizes"), -1, 1)

    def skipped(*files):
        plan = check(*(f"s{n},H3K27ac,{file}" for n, file in enumerate(files)))
        return any("changes in H3K27ac between groups" in line for line in plan["skipped"])

    assert skipped(signal, "limb_H3K27ac.broadPeak") and skipped(signal, "limb_H3K27ac.bam")
    assert not skipped(signal) and not skipped("heart_H3K27ac.bam", "limb_H3K27ac.bam")


def test_dmr_calling_is_mentioned_only_if_there_is_methylation(check):
    reads = "a,H3K27ac,heart_H3K27ac.bam"
    assert "DMR calling" not in str(check(reads)["skipped"])
    assert "DMR calling" in str(check(reads, "a,Meth,heart_Meth.*")["skipped"])


def test_all_the_problems_come_at_once(check, tmp_path, test_data):
    genome = read_genome(test_data / "genome.sizes")
    other = Genome({"chr1": 4200})
    (tmp_path / "signal.bg").write_text(
        "".join(f"chr1\t{i}0\t{i + 1}0\t2.5\n" for i in range(1, 30))
    )
    message = check(
        "a,H3K27ac,nowhere.bam",
        f"b,H3K27ac,{track(tmp_path / 'other.bw', other, -1, 1)}",
        f"c,H3K27ac,{track(tmp_path / 'minus.bw', genome, -90, 90)}",
        "d,H3K72ac,heart_H3K27ac.bam",
        "e,H3K27ac,limb_Meth.*",
        "f,input,heart_control.bam",
        "g,H3K27ac,signal.bg",
        code=1,
    )
    for problem in [
        "nowhere.bam: No such file",
        f"chr1 is 4200 bp long here but {genome.sizes['chr1']} bp",
        "minus.bw runs from -90 to 90",
        'Did you mean "H3K27ac"?',
        "it holds methylation calls, but its mark is H3K27ac",
        "a control has no row of its own",
        "bedGraph of signal",
    ]:
        assert problem in message


@pytest.mark.parametrize(
    ("rows", "flags", "problem"),
    [
        (["a,H3K27me3,heart_H3K27ac.bam"], [], "a has only H3K27me3"),
        (["a,H3K4me1,heart_H3K4me1.broadPeak"], [], "Add H3K27ac or open chromatin"),
        (["a,H3K27ac,heart_H3K27ac.broadPeak"], ["--gep-model", "gep-core"], "needs --annotation"),
        (["a,H3K27ac,heart_H3K27ac.bam"], ["--model", "reptile-paper-core"], "H3K4me1, H3K4me3"),
        (["a,H3K27ac,heart_H3K27ac.bam"], ["--reference", "b"], '"b" is not in the samplesheet'),
        (["a,H3K27ac,heart_H3K27ac.bam"] * 2, [], "listed twice"),
        (["a,H3K27ac,heart_H3K27ac.bam,heart_H3K27ac.bam"], [], "its own control"),
        (["a,H3K27ac,heart_H3K27ac.bam,,bigwg"], [], 'Did you mean "bigwig"'),
        (["a,H3K27ac,heart_H3K27ac.bam", "A,H3K27ac,limb_H3K27ac.bam"], [], "the same name"),
        (["a,H3K27ac,heart_H3K27ac.bam,heart_DNase.narrowPeak"], [], "reads were expected"),
        (["run.json,H3K27ac,heart_H3K27ac.bam"], [], "the same name"),
    ],
)
def test_a_run_that_cannot_work_stops_before_it_starts(check, rows, flags, problem):
    assert problem in check(*rows, flags=flags, code=1)


def test_text_files_alone_need_a_genome(check):
    assert "Add --genome" in check("a,H3K27ac,liver_H3K27ac.tagAlign.gz", genome=False, code=1)


def test_the_real_files_are_told_apart_by_content(real_data):
    expected = {
        "calls/*": ("Meth", "methylation"),
        "chip/*.bam": ("H3K27ac", "reads"),
        "chip/*.gz": ("H3K27ac", "reads"),
        "k562/*Peak.gz": ("H3K27ac", "peaks"),
        "mouse/*atac*": ("ATAC", "peaks"),
        "mouse/*.bw": ("Meth", "bigwig"),
    }
    for pattern, (mark, kind) in expected.items():
        assert {kind_of(Row("s", mark, file)) for file in real_data.glob(pattern)} == {kind}


def test_a_missing_blacklist_is_named_where_the_assembly_has_one(tmp_path):
    peaks = tmp_path / "peaks.bed"
    peaks.write_text("chr1\t1000\t2000\n")
    (tmp_path / "sizes").write_text("1\t249250621\n")

    def warned(genome, **more):
        found = enhound.check(file=[("s", "H3K27ac", peaks)], genome=genome, **more)
        return " ".join(found.warnings)

    assert "Give ENCODE's for hg19 as --blacklist" in warned(tmp_path / "sizes")
    assert "blacklist" not in warned("hg19", blacklist=peaks) + warned("mm39")
