import logging

import pytest

from enhound.base import remembering
from enhound.genome.chromosomes import Genome


@pytest.fixture
def read(monkeypatch, tmp_path):
    monkeypatch.setattr(remembering, "WORTH_KEEPING", 0)
    (tmp_path / "file").write_text("first")

    @remembering.remembered
    def parse(path, genome):
        read.calls += 1
        logging.getLogger("enhound.test").warning("odd")
        return [path.read_text()]

    def read(**sizes):
        return parse(tmp_path / "file", Genome(sizes))

    read.calls = 0
    return read


def test_a_second_call_gives_a_copy_and_warns_again(read, caplog):
    with remembering.remembering():
        read().append("spoilt")
        assert read() == ["first"] and read.calls == 1
        folder = remembering.in_use().folder
    assert caplog.messages == ["odd", "odd"] and not folder.exists()
    assert read() == ["first"] and read.calls == 2


def test_another_file_or_genome_is_read_anew(read, tmp_path):
    with remembering.remembering():
        read(a=1, b=2), read(a=2, b=1)
        (tmp_path / "file").write_text("second")
        assert read(a=2, b=1) == ["second"] and read.calls == 3


def test_the_store_stays_within_its_room(read, monkeypatch):
    monkeypatch.setattr(remembering, "MOST_BYTES", 500)
    with remembering.remembering():
        for size in (*range(20), 19):
            read(a=size)
        kept = sum(path.stat().st_size for path in remembering.in_use().folder.iterdir())
    assert read.calls == 20 and 0 < kept <= 500
