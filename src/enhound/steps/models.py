import sys
from pathlib import Path
from typing import Annotated

from enhound.base.options import Option, Output
from enhound.formats.stored.catalogue import bundled_models, open_model
from enhound.formats.stored.model_file import describe
from enhound.formats.stored.model_listing import details, details_text, listing_text
from enhound.formats.text.output import json_text, write_text


def models(
    model: Annotated[str | None, Option("A model file, or a bundled model's name.")] = None,
    *,
    json: Annotated[bool, Option("Write JSON in place of text.")] = False,
    output: Annotated[Path | None, Output("Where to write; standard output by default.")] = None,
) -> None:
    """List the bundled models with their training data and credit.

    Given MODEL, a model file or a bundled model's name, check it and describe it in full.
    """
    if model is None:
        listed = bundled_models()
        text = json_text(list(map(describe, listed))) if json else listing_text(listed)
    else:
        opened = open_model(model)
        text = json_text(details(opened)) if json else details_text(opened)
    if output:
        write_text(text, output)
    else:
        sys.stdout.write(text)
