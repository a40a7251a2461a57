"""`download` against a server of our own, which serves test_data/ under the makers' addresses."""

import gzip
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import enhound
from enhound.base.errors import InputError, UsageError
from enhound.formats.resources.folder import resource_files
from enhound.formats.resources.sources import OFFERED, sources_of

DATA = Path(__file__).parents[2] / "test_data"
CONTENT = {
    "genome": (DATA / "genome.fa.gz").read_bytes(),
    "annotation": gzip.compress((DATA / "genes.gtf").read_bytes()),
    "blacklist": gzip.compress(b"".join(b"chr1\t%d\t9000\n" % n for n in range(99))),
    "motifs": (DATA / "motifs.jaspar").read_bytes(),
    "gene_sets": (DATA / "gene_sets.gmt").read_bytes(),
}
KINDS = {
    source.url.removeprefix("https:/"): kind
    for assembly in OFFERED
    for kind, source in sources_of(assembly).items()
}


class Maker(BaseHTTPRequestHandler):
    def do_GET(self):
        kind = KINDS[self.path]
        self.server.asked.append(kind)
        body = self.server.content[kind]
        self.send_response(404 if body is None else 200)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Maker) as own:
        own.asked, own.content = [], dict(CONTENT)
        own.url = f"http://127.0.0.1:{own.server_port}/"
        threading.Thread(target=own.serve_forever, args=[0.01], daemon=True).start()
        yield own
        own.shutdown()


@pytest.mark.parametrize("genome", ["GRCh38", "mm39", "dm6"])
def test_every_file_is_fetched_and_recorded(server, tmp_path, genome):
    assembly = enhound.download(genome=genome, outdir=tmp_path, mirror=server.url).assembly
    files, sources = resource_files(tmp_path), sources_of(assembly)
    record = json.loads((tmp_path / "resources.json").read_text())["fetched"]
    assert files.keys() == CONTENT.keys() - ({"blacklist"} if genome == "mm39" else set())
    for kind, path in files.items():
        assert path.read_bytes() == CONTENT[kind]
        assert record[kind]["sha256"] == hashlib.sha256(CONTENT[kind]).hexdigest()
        assert [record[kind][name] for name in ("url", "version", "licence")] == [*sources[kind]]


@pytest.mark.parametrize("answer", [None, b"", b"<html>Please log in</html>\n", "cut"])
@pytest.mark.parametrize("kind", ["genome", "annotation", "blacklist"])
def test_a_bad_answer_is_not_kept_and_only_the_rest_is_fetched_again(
    server, tmp_path, kind, answer
):
    server.content[kind] = CONTENT[kind][:-40] if answer == "cut" else answer
    with pytest.raises(InputError, match="could not be fetched"):
        enhound.download(genome="hg38", outdir=tmp_path, mirror=server.url)
    assert len(list(tmp_path.iterdir())) == len(server.asked)  # those before it, and the record
    with pytest.raises(InputError, match="not finished"):
        resource_files(tmp_path)
    server.content[kind] = CONTENT[kind]
    enhound.download(genome="hg38", outdir=tmp_path, mirror=server.url)
    assert sorted(server.asked) == sorted([*CONTENT, kind])


def test_a_damaged_file_is_noticed_and_mended(server, tmp_path):
    enhound.download(genome="hg38", outdir=tmp_path, mirror=server.url)
    (tmp_path / "motifs.jaspar").write_text(">x")
    with pytest.raises(InputError, match="not as it was downloaded"):
        resource_files(tmp_path)
    enhound.download(genome="hg38", outdir=tmp_path, mirror=server.url)
    assert server.asked[len(CONTENT) :] == ["motifs"]
    assert resource_files(tmp_path)["motifs"].read_bytes() == CONTENT["motifs"]


def test_other_files_are_never_replaced(server, tmp_path):
    enhound.download(genome="hg38", outdir=tmp_path / "human", mirror=server.url)
    with pytest.raises(UsageError, match="is for hg38"):
        enhound.download(genome="mm10", outdir=tmp_path / "human", mirror=server.url)
    (tmp_path / "gene_sets.gmt").write_text("mine")
    with pytest.raises(UsageError, match="not downloaded by enhound"):
        enhound.download(genome="hg38", outdir=tmp_path, mirror=server.url)
    with pytest.raises(UsageError, match="Choose from hg38"):
        enhound.download(genome="equCab3", outdir=tmp_path, mirror=server.url)
    assert (tmp_path / "gene_sets.gmt").read_text() == "mine"


def test_a_folder_is_no_mirror(tmp_path):
    with pytest.raises(UsageError, match="starts with http"):
        enhound.download(genome="hg38", outdir=tmp_path / "out", mirror=str(tmp_path))
    assert not list(tmp_path.glob("out/*"))
