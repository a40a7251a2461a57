import sys
from pathlib import Path
from typing import Annotated, Any

from enhound.base.options import NameOrFile, Option, Output
from enhound.formats.stored.catalogue import bundled_models, open_model
from enhound.formats.stored.model_file import describe
from enhound.formats.stored.model_listing import details, details_text, listing_text
from enhound.formats.text.output import json_text, write_text
from enhound.steps.shared import Findings, Section, step


class ModelFindings(Findings):
    models: list[dict[str, Any]]


@step(Section.ANALYSIS, image=None, is_usual=True)
def models(
    model: Annotated[
        str | Path | None, NameOrFile("A model file, or a bundled model's name.")
    ] = None,
    *,
    json: Annotated[bool, Option("Write JSON in place of text.")] = False,
    output: Annotated[Path | None, Output("Where to write; standard output by default.")] = None,
) -> ModelFindings:
    """List the bundled models with their training data and credit.

    Given MODEL, a model file or a bundled model's name, check it and describe it in full.
    """
    if model is None:
        bundled = bundled_models()
        described = list(map(describe, bundled))
        text = json_text(described) if json else listing_text(bundled)
    else:
        opened = open_model(model)
        described = [details(opened)]
        text = json_text(described[0]) if json else details_text(opened)
    if output:
        write_text(text, output)
    else:
        sys.stdout.write(text)
    return ModelFindings(models=described)
