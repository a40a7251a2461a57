"""A coverage file names no context, so without methylation only its spacing shows its CpGs."""

import re

import numpy as np
import pytest

# For each context: where its cytosines lie on the forward strand, and on the reverse.
CONTEXTS = {
    "CG": ("C(?=G)", "(?<=C)G"),
    "CHG": ("C(?=[ACT]G)", "(?<=C[AGT])G"),
    "CHH": ("C(?=[ACT]{2})", "(?<=[AGT]{2})G"),
}
LENGTH = 500_000
SEQUENCE = "".join(np.random.default_rng(0).choice(list("ACGT"), LENGTH, p=[0.3, 0.2, 0.2, 0.3]))


@pytest.mark.parametrize("strands", [1, 2])
@pytest.mark.parametrize("context", CONTEXTS)
def test_only_cpgs_are_accepted(cli, tmp_path, context, strands):
    pattern = "|".join(CONTEXTS[context][:strands])
    rows = (f"chr1\t{m.end()}\t{m.end()}\t0\t0\t9\n" for m in re.finditer(pattern, SEQUENCE))
    (tmp_path / "calls").write_text("".join(rows))
    (tmp_path / "sizes").write_text(f"chr1\t{LENGTH}\n")
    files = tmp_path / "calls", "--genome", tmp_path / "sizes", "--output", tmp_path / "out.bw"
    result = cli("wgbs-bin", *files, code=0 if context == "CG" else 1)
    assert ("CHG or CHH" in " ".join(result.stderr.split())) == (context != "CG")
