"""The hub against UCSC's rules, and its files as libBigWig and lib2bit read them."""

import gzip
import re
import struct

import pandas as pd
import py2bit
import pyBigWig
import pytest

import enhound
from enhound.base.errors import UsageError

ODD = "cœur <b>1</b> 心 #x, in a very long name\\"
PLACE = ["chrom", "start", "end"]


def stanzas(path):
    blocks = path.read_bytes().decode("ascii").strip().split("\n\n")
    return [dict(line.split(" ", 1) for line in block.splitlines()) for block in blocks]


def tracks_of(folder):
    """By group, the tracks of a hub that keeps to the Track Database Definition."""
    (hub,) = stanzas(folder / "hub.txt")
    assert next(iter(hub)) == "hub" and {"shortLabel", "longLabel", "email"} <= set(hub)
    assert (folder / hub["descriptionUrl"]).is_file()
    (genome,) = stanzas(folder / hub["genomesFile"])
    tracks, groups = stanzas(folder / genome["trackDb"]), {}
    assert len({track["track"] for track in tracks}) == len(tracks)
    for track in tracks:
        assert next(iter(track)) == "track" and re.fullmatch(r"[A-Za-z][\w-]*", track["track"])
        assert len(track["shortLabel"]) <= 17 and len(track["longLabel"]) <= 76
        assert not re.search(r"[<>#\\]", track["shortLabel"] + track["longLabel"])
        if "compositeTrack" in track:
            groups[track["track"]] = []
        else:
            assert re.fullmatch(r"[\w.]+", track["bigDataUrl"])
            groups[track["parent"].split()[0]].append(track)
    return groups


def items(folder, track):
    """A bigBed's rows, which must be what bedToBigBed would accept."""
    path = folder / track["bigDataUrl"]
    with pyBigWig.open(str(path)) as file:
        kinds = re.findall(r"^(\S+) (\w+);", file.SQL().decode(), re.M)
        assert list(file.chroms()) == sorted(file.chroms())
        rows = [
            (chrom, start, end, *rest.split("\t"))
            for chrom, length in file.chroms().items()
            for start, end, rest in file.entries(chrom, 0, length)
        ]
    table = pd.DataFrame(rows, columns=[name for _, name in kinds])
    standard = 5 if track["type"] == "bigInteract" else int(track["type"].split()[1])
    assert struct.unpack_from("<HH", path.read_bytes(), 32) == (len(kinds), standard)
    for kind, name in kinds:
        if kind == "string":
            assert table[name].map(lambda cell: 0 < len(cell.encode()) <= 255).all()
        elif kind == "uint" and name != "reserved":
            table[name] = table[name].astype(int)
    assert table["score"].between(0, 1000).all()
    return table.rename(columns={"chromStart": "start", "chromEnd": "end"})


def same(ours, theirs, columns, their_columns=None):
    rows = [ours[columns], theirs[their_columns or columns]]
    return len(ours) and sorted(rows[0].values.tolist()) == sorted(rows[1].values.tolist())


@pytest.fixture(scope="module")
def options(replicated, tmp_path_factory):
    sheet = pd.read_csv(replicated / "samplesheet.csv").query("sample != 'liver'")
    for column in "file", "control":
        sheet[column] = sheet[column].map(lambda name: replicated / name, na_action="ignore")
    return {
        "input": sheet.replace({"sample": {"heart": ODD}}),
        "genome": replicated / "genome.fa.gz",
        "annotation": replicated / "genes.gtf",
        "outdir": tmp_path_factory.mktemp("hub"),
        "threads": 1,
    }


@pytest.fixture(scope="module")
def results(options):
    enhound.run(**options, hub=True)
    return enhound.read_results(options["outdir"])


@pytest.fixture(scope="module")
def folder(options, results):
    return options["outdir"] / "hub"


def test_each_sample_has_its_calls_super_enhancers_and_links(folder, results):
    groups = tracks_of(folder)
    for number, sample in enumerate([ODD, "limb"]):
        calls = items(folder, groups["enhancers"][number]).astype({"tier": int})
        assert same(calls, results.enhancers[sample], [*PLACE, "score", "tier"])
        supers = results.stitched[sample].query("is_super == 1")
        assert same(items(folder, groups["superEnhancers"][number]), supers, PLACE)
        arcs = items(folder, groups["links"][number])
        ends = ["sourceChrom", "sourceStart", "sourceEnd", "targetStart", "targetName"]
        links = results.links[sample].query("called == 1 and silent == 0")
        assert len(arcs.columns) == 18 and same(arcs, links, ends, [*PLACE, "tss", "gene"])
        assert arcs["start"].equals(arcs[["sourceStart", "targetStart"]].min(axis="columns"))
        assert arcs["end"].equals(arcs[["sourceEnd", "targetEnd"]].max(axis="columns"))


def test_the_changes_are_named_and_coloured_by_the_higher_group(folder, results):
    (track,), (table,) = tracks_of(folder)["changes"], results.changes.values()
    shown, sure = items(folder, track), table.query("fdr <= 0.05")
    assert same(shown, sure.assign(name="higher in " + sure["higher_in"]), [*PLACE, "name"])
    is_gained = shown["log2_fold_change"].astype(float) > 0
    assert (is_gained == (shown["reserved"] == "194,65,12")).all()


def test_the_signal_is_each_samples_track_of_each_mark(folder, results):
    groups = tracks_of(folder)
    for mark in "H3K27ac", "Meth":
        (tracks,) = (own for name, own in groups.items() if name.endswith(mark))
        for track, sample in zip(tracks, results.run.samples, strict=True):
            own = folder.parent / sample.files[mark]
            assert (folder / track["bigDataUrl"]).read_bytes() == own.read_bytes()


def test_an_unknown_assembly_brings_its_sequence(folder, options):
    (genome,) = stanzas(folder / "genomes.txt")
    assert {"organism", "defaultPos"} <= set(genome)
    sequences = py2bit.open(str(folder / genome["twoBitPath"]))
    for record in gzip.decompress(options["genome"].read_bytes()).decode().split(">")[1:]:
        title, *lines = record.splitlines()
        assert sequences.sequence(title.split()[0]) == "".join(lines).upper()


@pytest.fixture
def stitched(tmp_path):
    genes = ",".join(["é" * 200, *(f"GENE{number}" for number in range(90))])
    rows = [("2", 5, 9, 3.0, 1, genes), ("10", 0, 7, 2.0, 1, ""), ("10", 9, 11, 1.0, 0, "")]
    table = pd.DataFrame(rows, columns=[*PLACE, "signal", "is_super", "genes"])
    table.to_csv(tmp_path / "stitched.tsv", sep="\t", index=False)
    table[2:].to_csv(tmp_path / "none.tsv", sep="\t", index=False)
    (tmp_path / "genome.fa").write_text(">2\nNNacgtRYACGTN\n>10\nTTTTGGGGCCC\n")
    (tmp_path / "sizes").write_text("2\t13\n10\t11\n")
    files = [("a", "stitched", tmp_path / "stitched.tsv"), ("b", "stitched", tmp_path / "none.tsv")]
    return {"table": files, "output": tmp_path / "hub"}, genes


def test_a_long_name_is_cut_its_genes_are_kept_and_an_empty_track_is_left_out(stitched, tmp_path):
    given, genes = stitched
    enhound.hub(**given, genome=tmp_path / "genome.fa")
    (track,) = tracks_of(given["output"])["superEnhancers"]
    found = items(given["output"], track)
    assert found[["name", "genes"]].values.tolist() == [["10:0-7", "."], ["é" * 127, genes]]
    assert py2bit.open(str(given["output"] / "genome.2bit")).sequence("2") == "NNACGTNNACGTN"


def test_the_assembly_is_named_as_ucsc_names_it(stitched, tmp_path):
    given, _ = stitched
    sizes = tmp_path / "sizes"
    assert enhound.hub(**given, genome=sizes, hub_genome="equCab3").genome == "equCab3"
    enhound.hub(**given, genome=sizes, notes=tmp_path / "notes")
    assert "--hub-genome" in (tmp_path / "notes").read_text()
    with pytest.raises(UsageError, match="one word"):
        enhound.hub(**given, genome=sizes, hub_genome="hg38\ntrack x")
    (tmp_path / "calls.tsv").write_text("chrom\tstart\tend\tscore\nchr1\t5\t9\t700\n")
    calls = ("a", "enhancers", tmp_path / "calls.tsv")
    with pytest.raises(UsageError, match="The genome is not hg38"):
        enhound.hub(**given, genome=sizes, hub_genome="hg38")
    human = {"table": calls, "output": tmp_path / "named"}
    with pytest.raises(UsageError, match="It is hg19"):
        enhound.hub(**human, genome="hg19", hub_genome="hg38")
    assert enhound.hub(**human, genome="hg38", hub_genome="GRCh38").genome == "hg38"
    enhound.hub(table=calls, genome="GRCh38", output=tmp_path / "human")
    assert stanzas(tmp_path / "human/genomes.txt")[0]["genome"] == "hg38"
    assert len(items(tmp_path / "human", *tracks_of(tmp_path / "human")["enhancers"])) == 1


def test_a_rerun_without_it_sets_the_hub_aside(folder, options):
    made = {path.name for path in folder.iterdir()}
    enhound.run(**options)
    aside = {path.stem for path in (folder.parent / "outdated/hub").iterdir()}
    assert aside == made and not folder.exists()
