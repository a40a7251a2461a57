"""Filling in a request from a folder that `download` made."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from enhound.base.errors import UsageError
from enhound.formats.resources.folder import RECORD, read_record, resource_files
from enhound.genome.assemblies import assembly_named
from enhound.pipeline.request import Request


def with_local_resources(request: Request) -> Request:
    if not request.resources:
        return request
    assembly = read_record(request.resources / RECORD).assembly
    return with_resources(request, assembly, resource_files(request.resources))


def with_resources(request: Request, assembly: str, files: Mapping[str, Path]) -> Request:
    """The user's own files come first. A genome's mere name gives way to its sequence."""
    named = request.genome and assembly_named(request.genome)
    if named and named != assembly:
        raise UsageError(f"--genome is {named}, but the --resources are for {assembly}.")
    given: dict[str, Any] = vars(request) | ({"genome": None} if named else {})
    if any(row.mark == "motifs" for row in request.evidence or []):
        files = {kind: path for kind, path in files.items() if kind != "motifs"}
    offered = {kind: [path] if kind == "gene_sets" else path for kind, path in files.items()}
    chosen: dict[str, Any] = {kind: given[kind] or own for kind, own in offered.items()}
    return replace(request, **chosen)
