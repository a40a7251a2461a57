"""The user's files during a run: their checksums, and the guard against one that changes."""

from collections.abc import Iterable
from pathlib import Path

from enhound.base.errors import InputError
from enhound.base.threads import ordered_map
from enhound.pipeline.workspace import Workspace, stamp


class Sources:
    """No file is read at the start. A checksum counts if the file was not touched until then."""

    def __init__(self, workspace: Workspace, files: list[Path]):
        self._workspace = workspace
        self._stamps = {file: stamp(file) for file in files}
        self.checksums: dict[Path, str] = {}
        self.require_unchanged(files)

    def unread(self, files: Iterable[Path]) -> list[Path]:
        return [file for file in dict.fromkeys(files) if file not in self.checksums]

    def read(self, files: Iterable[Path], threads: int) -> None:
        unread = self.unread(files)
        list(ordered_map(self._workspace.checksum, unread, threads))
        self.require_unchanged(unread)

    def require_unchanged(self, files: Iterable[Path]) -> None:
        """Also takes up the checksums that the workspace has come to know."""
        for file in files:
            if file in self.checksums:
                is_same = self._workspace.checksum(file) == self.checksums[file]
            else:
                if self._workspace.knows(file):
                    self.checksums[file] = self._workspace.checksum(file)
                now = stamp(file)
                is_same = now == self._stamps.setdefault(file, now)
            if not is_same:
                raise InputError("it changed during the run. Run again once it is final.", file)
