"""The request's files, checked against each other."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from enhound.base.errors import InputError, near_miss, suggestion
from enhound.base.marks import KNOWN_MARKS, METH, is_real_mark
from enhound.formats.resources.sources import BLACKLISTED
from enhound.formats.sheets.samplesheet import Row, commented_rows, samples_of
from enhound.genome.assemblies import is_assembly, require_assembly
from enhound.genome.chromosomes import Genome, is_mitochondrion, joined
from enhound.pipeline.inspection import GivenFile, Inspection
from enhound.pipeline.request import Request, given_in

_CONTROL_NAMES = ("input", "control", "igg", "wce")


def listing(problems: Iterable[str]) -> InputError:
    first, *others = dict.fromkeys(problems)
    return InputError(
        "\n  - ".join([f"{len(others) + 1} problems:", first, *others]) if others else first
    )


class CheckedInputs:
    """Collects every problem, so that one look shows them all.

    `problems` stop the run. Those of `by_sample` cost only that sample.
    """

    def __init__(self, request: Request, inspections: Mapping[GivenFile, Inspection]):
        self.request = request
        self.inspections = inspections
        self.problems: list[str] = []
        self.by_sample: dict[str, list[str]] = defaultdict(list)
        self.doubts = commented_rows(request.sheet)
        self.samples = samples_of(request.rows)
        self.has_fasta = any(each.kind == "fasta" for each in inspections.values())
        self.empty = {given.file for given, found in inspections.items() if not found.extents}
        self.binned = {given.file for given, found in inspections.items() if found.is_binned}
        self.genome = self._find_genome()
        self._check_rows()
        self._check_blacklist()
        owners = defaultdict(list)
        for row in request.rows:
            owners[given_in(row)].append(row.sample)
            if row.control:
                owners[GivenFile("control", row.control)].append(row.sample)
        for row in request.evidence or []:
            owners[GivenFile("evidence", row.file, row.mark)].append(row.sample)
        for given, found in inspections.items():
            with self.noting_problems(*owners[given]):
                self._check_file(given, found)
            # With no genome to go by, nothing says which of two assemblies is the wrong one.
            with self.noting_problems(*owners[given] if request.genome else ()):
                if found.sizes and self.genome.names:
                    self.genome.require_same(Genome(found.sizes), given.file)

    def about(self, row: Row) -> Inspection:
        return self.inspections[given_in(row)]

    @contextmanager
    def noting_problems(self, *samples: str) -> Iterator[None]:
        """With no sample, or one without a name, a problem is the whole run's."""
        try:
            yield
        except InputError as error:
            for sample in samples or [""]:
                (self.by_sample[sample] if sample else self.problems).append(str(error))

    def _find_genome(self) -> Genome:
        headers = [Genome(each.sizes) for each in self.inspections.values() if each.sizes]
        if self.request.genome:
            return Genome(self.inspections[GivenFile("genome", self.request.genome)].sizes)
        if not headers and not any(each.problem for each in self.inspections.values()):
            self.problems.append(
                "no BAM or bigWig gives the chromosomes' lengths. "
                "Add --genome: a name such as hg38, chromosome sizes, a .fai or a FASTA."
            )
        return joined(sorted(headers, key=lambda header: -sum(header.sizes.values())))

    def _check_file(self, given: GivenFile, found: Inspection) -> None:
        if found.problem:
            raise InputError(found.problem)
        if found.needs_fasta and not self.has_fasta:
            raise InputError(found.needs_fasta, given.file)
        if not self.genome.names:
            return
        for assembly in found.assemblies:
            require_assembly(assembly, self.genome, given.file)
        known = {self.genome.find(name): end for name, end in found.extents.items()}
        for chrom, end in known.items():
            if chrom and not is_mitochondrion(chrom):
                self.genome.check_position(chrom, end, given.file)
        if list(known) == [None]:
            # A file may open with a spike-in's contig, so its head alone cannot condemn it.
            self.doubts.append(
                f"The first rows of {given.file} are on {next(iter(found.extents))}, which the "
                "genome lacks. The run will stop if most of its rows are on such contigs."
            )

    def _check_blacklist(self) -> None:
        assembly = next((name for name in BLACKLISTED if is_assembly(self.genome, name)), None)
        if assembly and not self.request.blacklist:
            self.doubts.append(
                "No blacklist was given, so piles of reads on repeats may lead the enhancers and "
                f"super-enhancers. Give ENCODE's for {assembly} as --blacklist; `enhound download` "
                "fetches it."
            )

    def _check_rows(self) -> None:
        request = self.request
        if "" in self.samples:
            self.problems.append("a sample has no name. Give each one.")
        named = [row.sample for row in request.evidence or []] + [*(request.reference or [])]
        for sample in filter(None, [*named, request.training_sample]):
            if sample not in self.samples:
                hint = suggestion(sample, self.samples)
                self.problems.append(f'the sample "{sample}" is not in the samplesheet.{hint}')
        seen = set()
        for row in request.rows:
            with self.noting_problems(row.sample):
                if (row.sample, row.file) in seen:
                    raise InputError(f"it is listed twice for {row.sample}. Remove one.", row.file)
                seen.add((row.sample, row.file))
                self._check_row(row)

    def _check_row(self, row: Row) -> None:
        if row.mark.casefold() in _CONTROL_NAMES:
            raise InputError(
                "a control has no row of its own. Name it in the control column of its ChIP rows.",
                row.file,
            )
        if row.control == row.file:
            raise InputError("it is its own control, which would cancel its signal.", row.file)
        if row.control and self.about(row).kind == "bigwig" and row.mark != METH:
            raise InputError(
                "a bigWig takes no control: give the reads of both, or one log2 fold change track.",
                row.file,
            )
        found = self.about(row)
        if found.kind == "peaks" and not found.extents and row.control:
            raise InputError("it is empty. Was it copied whole?", row.file)
        if found.kind == "peaks" and row.control and not row.format:
            self.doubts.append(
                f"{row.file} looks like peaks, so its control is not used. "
                'If it holds reads, put "reads" in the format column.'
            )
        if not is_real_mark(row.mark) and (meant := near_miss(row.mark, KNOWN_MARKS, 0.8)):
            raise InputError(
                f'its mark is "{row.mark}". Did you mean "{meant}"? '
                "If it is another mark, give it a name less like that one.",
                row.file,
            )
