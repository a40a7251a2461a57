"""What the Galaxy forms make of their fields, and what they refuse."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest
import yaml
from galaxy.util import parse_xml
from galaxy_forms import WRAPPERS, Collection, Dataset, Job, collection, given_by, wrapper

from enhound.base import aliases
from enhound.genome.assemblies import ASSEMBLIES

TOOLS = sorted(path.stem.removeprefix("enhound_") for path in WRAPPERS.glob("enhound_*.xml"))
WORKFLOWS = sorted(WRAPPERS.glob("workflows/*.gxwf.yml"))


def marks(key="file", **files):
    return [{"mark": {"chosen": mark}, key: file} for mark, file in files.items()]


def one_sample(*entries, **files):
    return {"samples": [{"name": "heart", "marks": [*entries, *marks(**files)]}]}


def collections(controls=None, **given):
    entries = marks("collection", **given)
    entries[0]["controls"] = controls
    return {"layout": "collections", "marks": entries}


def cells(job, *columns):
    return [tuple(row[column] for column in columns) for row in job.sheet()]


@pytest.mark.parametrize("tool", TOOLS)
def test_a_tool_accepts_its_own_tests_and_has_a_place_for_refusals(tool):
    for test in wrapper(tool).xpath("tests/test[not(@expect_failure)]"):
        job = Job(tool, **given_by(test, wrapper(tool).find("inputs"), {}))
        assert job.words and not job.refusal, job.refusal
        fields = job.template("command").form_fields()
        can_refuse = len([each for each in fields if each.param.type.startswith("data")]) > 1
        assert not can_refuse or any(each.is_in_sight for each in fields)


# The genome


@pytest.mark.parametrize("build", ASSEMBLIES)
def test_a_build_is_offered_and_given_by_name(build):
    assert f"\n{build}\t" in (WRAPPERS / "server/builds.txt").read_text()
    job = Job("run", cohort=one_sample(H3K27ac=Dataset("peaks", build=build)))
    assert job.after("--genome") == [build]


def test_an_assembly_can_be_chosen_and_an_empty_genome_field_means_the_build():
    cohort = one_sample(H3K27ac=Dataset("peaks", build="hg19"))
    for genome, name in (
        ({"source": "name", "assembly": "mm10"}, "mm10"),
        ({"source": "history"}, "hg19"),
    ):
        assert Job("run", cohort=cohort, reference_genome=genome).after("--genome") == [name]


@pytest.mark.parametrize(
    "builds, message",
    [
        (("?", "?"), "have no build"),
        (("galGal6", "?"), "no genome for the build galGal6"),
        (("hg19", "hg38"), '"a" is on hg19, "b" is on hg38'),
    ],
)
def test_peaks_without_one_known_build_are_refused_at_the_genome(builds, message):
    a, b = (Dataset(name, build=build) for name, build in zip("ab", builds, strict=True))
    refusal = Job("run", cohort=one_sample(H3K27ac=a, DNase=b)).refusal
    assert message in refusal[0] and refusal[1] == "reference_genome|source"


def test_a_bam_needs_no_genome():
    job = Job("run", cohort=one_sample(H3K27ac=Dataset("reads", "bam")))
    assert job.words[:2] == ["enhound", "run"] and not job.after("--genome")


# Collections


def mapped_forms(first, second):
    a, b = (Dataset(name, build="hg38", element=name).mapped() for name in (first, second))
    two_marks = {"marks": marks(H3K27ac=a, DNase=b)}
    replicates = {"wgbs_bin": "calls", "wgbs_count": "calls", "chip_count": "reads"}
    return {
        "run": {"cohort": one_sample(H3K27ac=a, H3K4me1=b)},
        "chip_fold_change": {"replicates": [{"chip": a}], "controls": [{"control": b}]},
        "call_peaks": {"replicates": [{"reads": a}], "controls": [{"control": b}]},
        "super_enhancers": {"regions": a, "replicates": [{"file": b}]},
        "combine": {"reptile": a, "gep": b},
        "link_genes": {"regions": a, "marks": marks(H3K27ac=b)},
        "activity_score": {"regions": a, "evidence": [{"file": b}]},
        "enrich": {"regions": a, "background": b, "traits": {"gwas": Dataset("gwas")}},
        "gep_predict": two_marks | {"sample": "typed"},
        "reptile_predict": two_marks,
        "reptile_score": {"regions": a, "background": b},
        "compare": {"counts": a, "design": b, "contrast": "b:a"},
    } | {tool: {"replicates": [{key: a}, {key: b}]} for tool, key in replicates.items()}


@pytest.mark.parametrize("tool", mapped_forms("a", "b"))
def test_elements_of_two_samples_never_meet_in_a_job(tool):
    message, _ = Job(tool, **mapped_forms("heart", "brain")[tool]).refusal
    assert '"heart"' in message and '"brain"' in message and "Sort collection" in message
    assert not Job(tool, **mapped_forms("heart_H3K27ac.bam", "heart.sorted.bam")[tool]).refusal


def test_elements_that_were_picked_by_hand_may_differ_in_name():
    counts, design = collection("H3K27ac.counts", "H3K27ac.design", kind="tabular")
    assert Job("compare", counts=counts, design=design, contrast="b:a").words


def test_a_mapped_job_calls_its_sample_what_the_cohort_does():
    job = Job("reptile_predict", **mapped_forms("heart_H3K27ac", "heart_DNase")["reptile_predict"])
    assert job.after("--sample") == ["heart"]


def test_collections_in_different_orders_are_matched_by_name():
    cohort = collections(
        collection("limb_input", "heart_input"),
        H3K27ac=collection("heart_H3K27ac", "limb_H3K27ac"),
        H3K4me1=collection("limb_H3K4me1", "heart_H3K4me1"),
    )
    assert cells(Job("run", cohort=cohort), "sample", "file", "control") == [
        ("heart", "heart_H3K27ac", "heart_input"),
        ("limb", "limb_H3K27ac", "limb_input"),
        ("limb", "limb_H3K4me1", ""),
        ("heart", "heart_H3K4me1", ""),
    ]


@pytest.mark.parametrize(
    "chip, control, calls, sample",
    [
        ("brain_H3K27ac", "brain_control", "brain_Meth.modkit", "brain"),
        ("H3K27ac-E11.5.sorted.bam", "Input-E11.5.bam", "E11.5.WGBS.bismark.cov.gz", "E11.5"),
        ("control_h3k27ac", "control_H3K27ac_input", "control.allc.tsv", "control"),
        ("CTCF_KO_H3K27ac", "CTCF_KO_IgG", "CTCF_KO_Meth", "CTCF_KO"),
        ("CTCF_control", "CTCF_control", "CTCF_control", "CTCF_control"),
    ],
)
def test_elements_named_after_their_files_are_one_sample(chip, control, calls, sample):
    cohort = collections(collection(control), H3K27ac=collection(chip), Meth=collection(calls))
    assert cells(Job("run", cohort=cohort), "sample", "control") == [
        (sample, control),
        (sample, ""),
    ]


@pytest.mark.parametrize(
    "mark, names, samples",
    [
        ("H3K27ac", ("heart_H3K27ac.bam", "brain_H3K27ac.bam"), ["heart", "brain"]),
        ("Meth", ("heart.WGBS.cov.gz", "brain_Meth"), ["heart", "brain"]),
        ("H3K27ac", ("CTCF_KO.bam", "CTCF_WT.bam"), ["CTCF_KO", "CTCF_WT"]),
        ("Meth", ("Meth_1.cov", "Saline_1.cov"), ["Meth_1", "Saline_1"]),
        ("H3K27ac", ("a.bam", "a.cram"), ["a.bam", "a.cram"]),
    ],
)
def test_a_single_collection_loses_the_endings_and_the_mark_that_all_share(mark, names, samples):
    cohort = {"layout": "collections", "mark": {"chosen": mark}, "collection": collection(*names)}
    assert [row["sample"] for row in Job("run", cohort=cohort).sheet()] == samples


@pytest.mark.parametrize(
    "cohort, field",
    [
        ({"layout": "collections"}, "cohort|collection"),
        ({"layout": "collections", "collection": collection("a")}, "cohort|mark|typed"),
    ],
)
def test_the_first_collection_and_its_mark_are_asked_for_at_their_fields(cohort, field):
    assert Job("run", cohort=cohort).refusal[1] == field


@pytest.mark.parametrize(
    "calls, message",
    [
        (("SRR1", "SRR2"), "share no sample: Meth has SRR1, SRR2, but H3K27ac has brain, heart"),
        (("heart", "Brain"), "name their samples differently: Meth has Brain"),
    ],
)
def test_collections_that_do_not_match_are_refused(calls, message):
    cohort = collections(H3K27ac=collection("heart", "brain"), Meth=collection(*calls))
    refusal = Job("run", cohort=cohort).refusal
    assert message in refusal[0] and refusal[1] == "cohort|marks_1|collection"


def test_a_sample_without_its_control_is_refused():
    cohort = collections(collection("heart"), H3K27ac=collection("heart", "brain"))
    message, field = Job("run", cohort=cohort).refusal
    assert 'no element named "brain"' in message and field == "cohort|marks_0|controls"


def test_a_sample_may_lack_a_mark_except_in_a_workflow():
    given = {"H3K27ac": collection("heart", "brain"), "Meth": collection("heart")}
    assert len(Job("run", cohort=collections(**given)).sheet()) == 3
    assert "Meth lacks brain" in Job("match_samples", marks=marks("collection", **given)).refusal[0]


def test_elements_are_never_pooled_by_their_bare_names():
    cohort = collections(H3K27ac=collection("a.bam", "a.cram"), Meth=collection("a"))
    assert "share no sample" in Job("run", cohort=cohort).refusal[0]


def test_one_file_is_refused_as_two_marks_or_its_own_control():
    peaks, reads = collection("heart", "brain", kind="bed"), Dataset("reads", "bam")
    for job in (
        Job("match_samples", marks=marks("collection", H3K27ac=peaks, H3K4me1=peaks)),
        Job("run", cohort=collections(H3K27ac=peaks, H3K4me1=peaks)),
        Job("gep_predict", marks=marks(H3K27ac=peaks["heart"], H3K4me1=peaks["heart"])),
    ):
        assert '"heart" is given twice, as H3K27ac and as H3K4me1' in job.refusal[0]
    job = Job("chip_fold_change", replicates=[{"chip": reads}], controls=[{"control": reads}])
    assert "as the control" in job.refusal[0]
    assert 'as "Genes"' in Job("run", cohort=one_sample(H3K27ac=reads), annotation=reads).refusal[0]


def test_samples_may_share_a_marks_file_and_the_override_allows_the_rest():
    peaks = Dataset("peaks", build="hg38")
    samples = [{"name": name, "marks": marks(ATAC=peaks)} for name in ("wt", "ko")]
    assert Job("run", cohort={"samples": samples}).words
    cohort, checks = one_sample(ATAC=peaks, DNase=peaks), {"override_check": ["repeated-file"]}
    assert Job("run", cohort=cohort).refusal and Job("run", cohort=cohort, checks=checks).words
    samples = [{"name": name, "file": peaks} for name in ("wt", "ko")]
    assert "given twice" in Job("call_dmrs", cohort={"samples": samples}).refusal[0]


def test_marks_may_share_a_control():
    control, entries = Dataset("input", "bam"), marks(H3K27ac=Dataset("a"), H3K4me1=Dataset("b"))
    job = Job("run", cohort=one_sample(*(entry | {"control": control} for entry in entries)))
    assert cells(job, "control") == [("input",), ("input",)]


# Replicates and groups


def replicated(**comparison):
    chips, controls = (
        Collection({sample: collection("1", "2") for sample in ("wt", "ko")}) for _ in range(2)
    )
    return Job("run", cohort=collections(controls, H3K27ac=chips), comparison=comparison), controls


def test_replicates_conditions_batches_and_contrasts_reach_the_run():
    groups = [{"name": "ko", "condition": "mutant", "batch": "May"}]
    job, controls = replicated(groups=groups, contrasts=[{"contrast": "mutant:wt"}])
    assert job.after("--contrast") == ["mutant:wt"]
    assert cells(job, "sample", "replicate", "condition", "batch") == [
        ("wt", "1", "", ""),
        ("wt", "2", "", ""),
        ("ko", "1", "mutant", "May"),
        ("ko", "2", "mutant", "May"),
    ]
    assert cells(job, "replicate") == cells(job, "control")
    assert {str(each) for each in controls["ko"]} < set(job.words)


def test_a_formula_and_its_columns_reach_the_run():
    groups = [{"name": "ko", "covariates": [{"column": "hours", "cell": "24"}]}]
    job, _ = replicated(groups=groups, formula="~ poly(hours, 2)", terms=[{"test": "hours"}])
    assert (job.after("--formula"), job.after("--test")) == (["~ poly(hours, 2)"], ["hours"])
    assert set(cells(job, "sample", "hours")) == {("wt", ""), ("ko", "24")}
    assert replicated(contrasts=[{"contrast": "ko:rest"}])[0].after("--contrast") == ["ko:rest"]


@pytest.mark.parametrize(
    "comparison, field",
    [
        ({"contrasts": [{"contrast": "ko:WT"}]}, "comparison|contrasts_0|contrast"),
        ({"contrasts": [{"contrast": "ko vs wt"}]}, "comparison|contrasts_0|contrast"),
        ({"groups": [{"name": "KO", "condition": "x"}]}, "comparison|groups_0|name"),
    ],
)
def test_a_name_that_is_not_on_the_form_is_refused_at_its_field(comparison, field):
    message, path = replicated(**comparison)[0].refusal
    assert path == field and message.endswith("ko, wt.")


def test_every_other_group_is_compared_with_the_control():
    cohort = collections(H3K27ac=collection("ko", "wt1", "wt2", "rescue"))
    groups = [{"name": name, "condition": "wt"} for name in ("wt1", "wt2")]
    job = Job("run", cohort=cohort, comparison={"groups": groups}, control_group=" wt")
    assert job.after("--contrast") == ["ko:wt", "rescue:wt"]
    message, field = Job("run", cohort=cohort, control_group="wt").refusal
    assert field == "control_group" and message.endswith("ko, rescue, wt1, wt2.")


# Names and messages


@pytest.mark.parametrize(
    "samples, title",
    [("a.bam b.bam", "a, b"), ("a b c d e", "a, b, c and 2 more"), ("", "dataset 1")],
)
def test_results_are_named_after_the_samples(samples, title):
    job = Job("run", cohort=collections(H3K27ac=collection(*samples.split())))
    assert job.label("changes") == f"Changes of {title}"


def test_the_results_of_a_comparison_say_which_group_is_higher():
    job = Job("compare", counts=Dataset("counts"), design=Dataset("design"), contrast="ko : wt")
    assert job.label("lost") == "Regions higher in wt than in ko"
    assert job.label("output") == "Changes in ko against wt (positive = higher in ko)"


def plot_of(others, **more):
    tables = collection("ko", kind="tabular")
    return Job("plot", run=Dataset("run"), tables=tables, others=others, **more)


def test_a_figure_refuses_the_collection_that_galaxy_fills_in():
    wrong = collection("ko", kind="bed")
    assert plot_of(wrong).refusal == ('Choose the collection "Other results".', "others")
    assert plot_of(collection("ko.peaks.npz", kind="npz")).refusal is None


@pytest.mark.parametrize(
    "figure, title",
    [
        ({"at": "MYC"}, "Locus of MYC"),
        ({}, "Locus of the best enhancer"),
        ({"kind": "heatmap"}, "Heat maps"),
    ],
)
def test_a_figure_is_named_after_what_it_shows(figure, title):
    job = plot_of(collection("ko.peaks.npz", kind="npz"), figure=figure)
    assert (job.label("pdf"), job.label("caption")) == (f"{title} (PDF)", f"{title} (caption)")


def test_the_report_knows_a_comparison_by_its_name_in_the_history():
    table = Dataset("ko_vs_wt.ATAC (positive = higher in ko)", "tabular")
    job = Job(
        "report", run=Dataset("run"), tables=collection("ko", kind="tabular"), changes=[table]
    )
    assert job.after("--changes-name") == ["ko_vs_wt.ATAC"]


@pytest.mark.parametrize(
    "message, on_the_form",
    [
        ("Give an --annotation, or a FASTA.", 'Give "Genes", or a FASTA.'),
        (
            "Give --contrast B:A or --test condition.",
            'Give B:A in "Groups to compare" or condition in "Term to test".',
        ),
        (
            "Else give --keep-failed-marks.",
            'Else tick "Use a mark even if it shows no enrichment".',
        ),
        (
            "Use --format or in the samplesheet.",
            'Use "Format of the methylation calls" on the form.',
        ),
        ("--rna-changes and --reference", '"RNA-seq comparison" and "Reference sample"'),
    ],
)
def test_a_flag_in_a_message_becomes_words_about_the_form(message, on_the_form):
    words = shlex.split(Job("run").template("command").field_aliases())
    with aliases.using(dict(zip(words[1::3], words[2::3], strict=True))):
        assert aliases.renamed(message) == on_the_form


def test_datasets_of_one_name_are_told_apart():
    calls = [Dataset("Enhancers", number=number) for number in (7, 9)]
    job = Job(
        "evaluate", calls=calls, scores=[Dataset("own")], tested={"labels": Dataset("tested")}
    )
    assert job.after("--name") == ["Enhancers (dataset 7)", "Enhancers (dataset 9)", "own"]
    assert (len(job.after("--calls")), len(job.after("--scores"))) == (2, 1)


def run_script(job, files, folder):
    script = job.script
    for dataset, path in files:
        script = script.replace(str(dataset), str(path))
    path = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    assert shutil.which("enhound", path=path)
    environment = os.environ | {"PATH": path}
    done = subprocess.run(["bash", "-c", script], cwd=folder, env=environment, capture_output=True)
    return done.returncode, done.stderr.decode()


def test_an_error_speaks_of_the_forms_fields(test_data, tmp_path):
    calls, peaks = Dataset("calls"), Dataset("peaks")
    job = Job("evaluate", calls=[calls], genome_wide={"dhs": [peaks]})
    bed = test_data / "truth/heart.enhancers.bed"
    code, log = run_script(job, [(calls, bed), (peaks, bed)], tmp_path)
    assert code == 2 and ', "Genes" or' in log and "--" not in log, log


def test_an_error_names_the_wrong_genome(test_data, tmp_path):
    peaks, genome = Dataset("my peaks"), Dataset("yeast.len", "len")
    (sizes := tmp_path / "sizes").write_text("chr1\t1000\nchr2\t1000\n")
    job = Job(
        "master_list", peaks=[peaks], reference_genome={"source": "history", "genome": genome}
    )
    files = [(peaks, test_data / "heart/heart_DNase.narrowPeak"), (genome, sizes)]
    code, log = run_script(job, files, tmp_path)
    assert code == 1 and log.startswith("Error: my peaks") and "from yeast.len" in log, log


def test_what_a_field_needs_is_refused_without_it():
    cohort, peaks = one_sample(H3K27ac=Dataset("reads", "bam")), Dataset("peaks", build="hg19")
    assert Job("run", cohort=cohort, models={"ep300_peaks": peaks}).refusal[1] == "annotation"
    assert '"Variants"' in Job("enrich", regions=peaks).refusal[0]


def test_in_a_job_a_refusal_is_the_error(tmp_path):
    job = Job("run", cohort=one_sample(H3K27ac=Dataset("peaks")))
    assert run_script(job, [], tmp_path) == (1, f"Error: {job.refusal[0]}\n")


def test_the_report_takes_the_tracks_collection_whole():
    tracks = Collection({"heart": collection("H3K27ac", "H3K27ac.model", "reptile_scores")})
    job = Job(
        "report", run=Dataset("record"), tables=collection("heart", kind="tabular"), tracks=tracks
    )
    keys = [job.words[n + 2] for n, word in enumerate(job.words) if word == "--file"]
    assert keys == ["enhancers", "H3K27ac", "scores"]


def test_the_report_refuses_beds_at_its_form():
    job = Job("report", run=Dataset("record"), tables=collection("heart", kind="bed"))
    assert "Enhancer tables" in job.refusal[0]


@pytest.mark.parametrize("tool", ["run", "match_samples"])
def test_marks_whose_names_show_a_swap_are_refused(tool):
    def job(acetyl, methyl):
        given = marks("collection", H3K27ac=collection(acetyl), H3K4me1=collection(methyl))
        cohort = {"layout": "collections", "marks": given}
        return Job(tool, cohort=cohort) if tool == "run" else Job(tool, marks=given)

    assert "look swapped" in job("a_H3K4me1.bam", "a_H3K27ac.bam").refusal[0]
    assert not job("H3K4me1 KO", "H3K4me1 KO").refusal


# The panel and the workflows


def test_the_panel_lists_each_tool_once_with_the_plumbing_apart():
    panel = parse_xml(WRAPPERS / "tool_conf.xml")
    assert sorted(panel.xpath("//tool/@file")) == [f"enhound_{tool}.xml" for tool in TOOLS]
    plumbing = set(panel.xpath("section[@id='enhound_plumbing']/tool/@file"))
    assert {f"enhound_{tool}.xml" for tool in TOOLS if "count" in tool} < plumbing
    assert "enhound_run.xml" not in plumbing


@pytest.mark.parametrize("path", WORKFLOWS, ids=lambda path: path.stem)
def test_a_workflows_collections_are_matched_before_any_use(path):
    workflow = yaml.safe_load(path.read_text())
    lists = {name for name, each in workflow["inputs"].items() if each["type"] == "collection"}
    steps = workflow["steps"].values()
    users = {step["tool_id"] for step in steps if lists & set(step["in"].values())}
    assert users == ({"enhound_match_samples", "__RELABEL_FROM_FILE__"} if lists else set())


def test_a_hub_lies_where_galaxys_link_to_ucsc_looks(test_data, tmp_path):
    genome = {"source": "history", "genome": Dataset("sizes", "len")}
    hub = {"hub": True, "hub_genome": "equCab3"}
    job = Job("run", cohort=one_sample(H3K27ac=Dataset("a")), reference_genome=genome, browser=hub)
    peaks = test_data / "heart/heart_H3K27ac.broadPeak"
    (tmp_path / "samplesheet").write_text(f"sample,mark,file\nheart,H3K27ac,{peaks}\n")
    code, log = run_script(job, [(genome["genome"], test_data / "genome.sizes")], tmp_path)
    assert code == 0, log
    assert "genome equCab3" in (tmp_path / "track_hub_files/myHub/genomes.txt").read_text()
    assert "Enhancers" in (tmp_path / "track_hub").read_text()
    assert "trackDb" not in (tmp_path / "galaxy.json").read_text()
