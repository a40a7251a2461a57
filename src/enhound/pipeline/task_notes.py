"""What a workflow's task adds to its step's notes. The workflow caches them for good."""

import json
from collections.abc import Iterable
from pathlib import Path

from enhound.base.aliases import renamed
from enhound.base.errors import InputError, may_pass
from enhound.formats.text.output import json_text, write_text
from enhound.formats.text.reading import read_text
from enhound.pipeline.workspace import sha256


def blame_data(error: InputError, inputs: Iterable[Path]) -> str:
    """The error's message, once it is sure that the data are at fault and not their disk."""
    if may_pass(error):
        raise error
    for path in inputs:  # a reader may have taken a file that it could not read for a bad one
        sha256(path)
    return renamed(str(error))


def note_bad_data(error: InputError, inputs: Iterable[Path], notes: Path) -> None:
    write_text(json_text({"error": blame_data(error, inputs)}), notes)


def note_checksums(files: Iterable[Path], notes: Path) -> None:
    if checksums := {renamed(str(file)): sha256(file) for file in files}:
        write_text(json_text(json.loads(read_text(notes)) | {"checksums": checksums}), notes)
