from enhound.pipeline import planner, request


def test_too_many_samples_are_refused_before_a_file_is_opened(cli, test_data, monkeypatch):
    monkeypatch.setattr(request, "MAX_SAMPLES", 3)
    monkeypatch.setattr(planner, "inspect", None)
    assert "limit of 3" in cli("check", "--input", test_data / "samplesheet.csv", code=1).output


def test_a_sample_without_a_mark_of_activity_is_told_what_to_add(cli, test_data):
    rows = []
    for mark in ("H3K4me3", "H3K27me3"):
        rows += "--file", "leaf", mark, next(test_data.glob(f"heart/heart_{mark}.*Peak"))
    genes = "--genome", test_data / "genome.sizes", "--annotation", test_data / "genes.gtf"
    output = cli("check", *rows, *genes, code=1).output
    assert "leaf has only H3K4me3, H3K27me3" in output and "Add H3K27ac or open chromatin" in output
    assert "GEP" not in output
