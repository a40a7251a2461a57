"""The results folder. New files wait out of sight until the whole run has succeeded."""

import contextlib
import fcntl
import hashlib
import json
import logging
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

from enhound.base.errors import InputError
from enhound.base.options import INTERNAL
from enhound.formats.results.run_record import read_run
from enhound.formats.text.output import naming, write_text
from enhound.pipeline.tasks import OUTDATED, RECORD, File, Product

log = logging.getLogger(__name__)

_IN_FOLDERS = (".png", ".pdf", ".svg", ".tsv", ".txt", ".bb", ".bw", ".2bit")


def sha256(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stamp(path: Path) -> str:
    """It changes whenever the file does; empty if there is none."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


class Checksum(NamedTuple):
    path: Path
    stamp: str  # from before it was read, so it never fits a file that changed meanwhile
    sha256: str


def read_checksum(path: Path) -> Checksum:
    return Checksum(path, stamp(path), sha256(path))


def files_in(path: Path) -> list[Path]:
    """The file itself, a folder's files, or none."""
    if path.is_dir():
        return [file for each in sorted(path.iterdir()) for file in files_in(each)]
    return [path] if path.exists() else []


class Workspace:
    def __init__(self, folder: Path):
        self.folder = folder
        self._waiting = folder / INTERNAL / "waiting"
        self._state_file = folder / INTERNAL / "state.json"
        # What each task adds to the state, since writing it all would cost more with every task.
        self._journal = folder / INTERNAL / "journal.jsonl"
        state: dict[str, Any] = {}
        with contextlib.suppress(FileNotFoundError, ValueError):  # then every step is redone
            state = json.loads(self._state_file.read_bytes())
        self._checksums: dict[str, list[Any]] = state.get("checksums", {})
        self._receipts: dict[str, list[str]] = state.get("receipts", {})
        # What each result held when it was put in place, which tells if the user has edited it.
        self._published: dict[str, str] = dict.fromkeys(state.get("published", []), "")
        self._published |= state.get("published_sums", {})
        self._unsaved: dict[str, list[Any]] = {}
        if self._journal.exists():
            with contextlib.suppress(ValueError):  # a kill may have cut the last line
                for entry in map(json.loads, self._journal.read_bytes().splitlines()):
                    self._receipts |= entry["receipts"]
                    self._checksums |= entry["checksums"]
            self._save()

    @classmethod
    @contextlib.contextmanager
    def locked(cls, folder: Path) -> Iterator[Self]:
        (folder / INTERNAL).mkdir(parents=True, exist_ok=True)
        with open(folder / INTERNAL / "lock", "w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(
                    "another run is writing here. Wait for it, or choose another --outdir.", folder
                ) from None
            _remove_unfinished(folder)
            try:
                yield cls(folder)
            finally:
                _remove_unfinished(folder)

    def new(self, product: Product) -> Path:
        """An empty place to make a product in."""
        path = self._waiting / product.name
        _remove(path)
        return path

    def find(self, file: File) -> Path:
        if isinstance(file, Path):
            return file
        waiting = self._waiting / file.name
        return waiting if waiting.exists() else self.folder / file.name

    def checksum(self, path: Path) -> str:
        """Of the content, read again only if the file was touched; empty if there is none."""
        files = files_in(path)
        self.learn(read_checksum(file) for file in files if not self.knows(file))
        return " ".join(self._checksums[str(file.absolute())][1] for file in files)

    def knows(self, path: Path) -> bool:
        """Whether `checksum` would read nothing."""
        return all(
            self._checksums.get(str(file.absolute()), [None])[0] == stamp(file)
            for file in files_in(path)
        )

    def learn(self, checksums: Iterable[Checksum]) -> None:
        for path, *known in checksums:
            self._checksums[str(path.absolute())] = self._unsaved[str(path.absolute())] = known

    def is_done(self, fingerprint: str, products: list[Product]) -> bool:
        """Whether an earlier run made these products in this way, and they are still as made."""
        return fingerprint in self._receipts and self._receipts[fingerprint] == self._sums(products)

    def mark_done(self, fingerprint: str, products: list[Product]) -> None:
        self._receipts[fingerprint] = self._sums(products)
        entry = {"receipts": {fingerprint: self._receipts[fingerprint]}, "checksums": self._unsaved}
        with naming(self._journal), open(self._journal, "a") as journal:
            journal.write(json.dumps(entry) + "\n")
        self._unsaved = {}

    def publish(self, products: list[Product], sources: list[Path]) -> None:
        """Put the products in place. Set aside stale results, and the user's files in the way."""
        names = [name for product in products for name in self._files_of(product)]
        arriving = [name for name in names if (self._waiting / name).exists()]
        stale = {*self._published, *self._recorded()} - set(names)
        users = {name for name in arriving if not self._is_replaceable(name)}
        sources_kept = {path.resolve() for path in sources}
        aside = [
            Product(name)
            for name in sorted(stale | users)
            if (self.folder / name).is_file() and (self.folder / name).resolve() not in sources_kept
        ]
        with _signals_deferred():
            # run.json leaves first and arrives last, so the results are whole whenever it is there.
            record = self.folder / RECORD.name
            if RECORD.name not in arriving:
                self._move(record, self.new(RECORD))
            elif RECORD not in aside:
                record.unlink(missing_ok=True)
            for product in aside:
                self._set_aside(product)
            self._published = {name: self.checksum(self.find(Product(name))) for name in names}
            self._save()
            for name in sorted(names, key=lambda name: name == RECORD.name):
                if (self._waiting / name).exists():
                    self._move(self._waiting / name, self.folder / name)
            shutil.rmtree(self._waiting, ignore_errors=True)
            self._checksums = {
                key: sums for key, sums in self._checksums.items() if Path(key).exists()
            }
            self._save()
        if any(not product.internal for product in aside):
            log.info(
                "Earlier files that are not part of this run are now in %s", self.folder / OUTDATED
            )

    def _is_replaceable(self, name: str) -> bool:
        ours = self._published.get(name), self.checksum(self._waiting / name)
        return Product(name).internal or self.checksum(self.folder / name) in ours

    def _recorded(self) -> list[str]:
        """The last run's results, which its run.json lists even if our own folder was deleted."""
        try:
            names = read_run(self.folder / RECORD.name).results
        except (InputError, FileNotFoundError):
            return []
        names = [
            name for name in names if not name.startswith("/") and ".." not in Path(name).parts
        ]
        # A folder's pictures, tables and tracks are ours. MultiQC's own report may lie beside them.
        inside = (path for name in names for path in (self.folder / name).glob("*"))
        return names + [
            str(path.relative_to(self.folder)) for path in inside if path.suffix in _IN_FOLDERS
        ]

    def _files_of(self, product: Product) -> list[str]:
        """A folder is published file by file, since the user may have one of the same name."""
        if (waiting := self._waiting / product.name).is_dir():
            return [f"{product.name}/{path.name}" for path in waiting.iterdir()]
        if not waiting.exists() and (self.folder / product.name).is_dir():
            return [name for name in self._published if name.startswith(f"{product.name}/")]
        return [product.name]

    def _set_aside(self, product: Product) -> None:
        path = self.folder / product.name
        if product.internal:
            _remove(path)
        else:
            old = self.folder / OUTDATED / f"{product.name}.old"
            while old.exists():
                old = old.with_name(f"{old.name}.old")
            self._move(path, old)
        for parent in Path(product.name).parents[:-1]:
            with contextlib.suppress(OSError):  # it still holds something
                (self.folder / parent).rmdir()

    def _move(self, source: Path, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        checksum = self.checksum(source)
        shutil.move(source, target)
        self._checksums[str(target.absolute())] = [stamp(target), checksum]

    def _sums(self, products: list[Product]) -> list[str]:
        return [self.checksum(self.find(product)) for product in products]

    def _save(self) -> None:
        state = {
            "published": list(self._published),
            "published_sums": self._published,
            "receipts": self._receipts,
            "checksums": self._checksums,
        }
        write_text(json.dumps(state), self._state_file)
        self._journal.unlink(missing_ok=True)


@contextlib.contextmanager
def _signals_deferred() -> Iterator[None]:
    """SIGINT and SIGTERM take effect when the block ends. Only the main thread can receive them."""
    is_main = threading.current_thread() is threading.main_thread()
    caught: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
        if is_main
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for received in caught:
            signal.raise_signal(received)


def _remove_unfinished(folder: Path) -> None:
    """What a killed process was writing."""
    for unfinished in (folder / INTERNAL).rglob(".enhound-*.part"):
        unfinished.unlink()


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
