"""Write the front ends' files from the steps' declarations; with --check, list the stale ones."""

import importlib
import sys
from collections.abc import Iterator
from pathlib import Path

from enhound.pipeline import COMMANDS
from enhound.steps import index, load
from front_ends import ROOT, declared_steps, library, results

# Where a file that no step gives is left over from one that has gone.
OWNED = ("bin/*.py", "modules/*/main.nf", "modules/*/meta.yml")


def files() -> Iterator[tuple[str, str]]:
    steps = declared_steps("steps")
    yield "src/enhound/steps/index.py", library.index(steps)
    importlib.reload(index)
    # These read the index, so they are imported only once that is current.
    from front_ends import galaxy, galaxy_workflows, graph, nextflow, schema

    planning = declared_steps("pipeline")
    commands = [*(load(name, "enhound.pipeline") for name in COMMANDS), *steps]
    yield "src/enhound/__init__.pyi", library.stubs(commands)
    yield "docs/results.md", results.reference()
    yield "docs/python-reference.md", library.reference(commands)
    packaged = [step for step in steps + planning if step.declared.image]
    yield "containers/images.txt", library.images(packaged)
    for step in packaged:
        yield f"bin/{step.function.__name__}.py", library.script(step)
        yield f"modules/{step.function.__name__}/main.nf", nextflow.module(step)
        yield f"modules/{step.function.__name__}/meta.yml", nextflow.meta(step)
    yield "workflows/steps.nf", nextflow.wiring()
    yield "docs/nextflow-graph.md", graph.page()
    yield "nextflow_schema.json", schema.text()
    yield "assets/schema_input.json", schema.samplesheet()
    yield "conf/options.config", schema.options_config()
    yield "galaxy_wrappers/cli_macros.xml", galaxy.macros_text(steps)
    yield "galaxy_wrappers/server/builds.txt", galaxy.builds_text()
    yield from galaxy_workflows.files()  # they read the macros


def main(check: bool) -> list[Path]:
    """Gives the files that were stale."""
    stale, spare = [], {path for pattern in OWNED for path in ROOT.glob(pattern)}
    for name, text in files():
        spare.discard(path := ROOT / name)
        if path.exists() and path.read_text() == text:
            continue
        stale.append(path)
        if not check:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
            path.chmod(0o755 if text.startswith("#!") else 0o644)
    for path in () if check else spare:
        path.unlink()
    return [*stale, *spare]


if __name__ == "__main__":
    checking = "--check" in sys.argv
    changed = main(checking)
    for path in changed:
        print(path.relative_to(ROOT))
    if checking and changed:
        sys.exit("These are stale. Run `make generate`.")
