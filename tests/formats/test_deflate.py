import gzip
import zlib
from concurrent.futures import ThreadPoolExecutor

from hypothesis import example, given
from hypothesis import strategies as st

from enhound.formats.deflate import write_bgzf, write_gzip, zlib_block


def test_compressed_bytes_do_not_depend_on_where_the_compressor_lies_in_memory(tmp_path):
    """Bytes 2 to 5 take every hash, that of the address among them, and come again later."""
    words = (number.to_bytes(2) + b"abcdefgh" for number in range(1 << 15))
    blocks = [b"<<" + word + bytes(range(32, 64)) + word + bytes(400) for word in words]

    def checksums():
        write_bgzf(blocks, tmp_path / "bgzf")
        packed = (tmp_path / "bgzf").read_bytes(), b"".join(map(zlib_block, blocks))
        return list(map(zlib.crc32, packed))

    with ThreadPoolExecutor(1) as elsewhere:
        assert elsewhere.submit(checksums).result() == checksums()


@given(st.lists(st.builds(bytes.__mul__, st.binary(max_size=9), st.integers(0, 9000)), max_size=4))
@example([b"", b"a"])
def test_zlib_inflates_what_was_deflated(tmp_path, pieces):
    content = b"".join(pieces)
    assert zlib.decompress(zlib_block(content)) == content
    write_gzip(pieces, tmp_path / "gzip")
    assert gzip.decompress((tmp_path / "gzip").read_bytes()) == content
