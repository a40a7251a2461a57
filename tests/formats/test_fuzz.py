import itertools
from pathlib import Path

import pytest
from fuzz import faults

TARGETS = sorted(path.stem for path in (Path(__file__).parents[1] / "fuzz_targets").glob("*.py"))


@pytest.mark.parametrize("target", TARGETS)
def test_damaged_files_give_a_result_or_a_message(target, tmp_path):
    assert not [fault for fault in itertools.islice(faults(target, tmp_path, 1), 100) if fault]
