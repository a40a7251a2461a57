import io
import shutil
import zipfile
from pathlib import Path

import numpy as np
from fuzz import damage

from enhound.formats.stored.model_file import read_model
from enhound.formats.stored.model_listing import details_text


def seeds(folder):
    return [Path(shutil.copy(Path(__file__).parents[1] / "data" / "format1" / "model", folder))]


def mutate(data, rng):
    """Mostly damage one member and zip it again, so that checksums do not hide the rest."""
    if rng.random() < 0.1:
        return damage(data, rng)
    source, result = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    victim = rng.choice([*source.namelist(), *["header.json"] * 5])
    with zipfile.ZipFile(result, "w") as archive:
        for name in source.namelist():
            content = bytearray(source.read(name))
            if name == victim and rng.random() < 0.5:
                content = damage(content, rng)
            elif name == victim:
                content[-rng.randrange(1, len(content))] = rng.randrange(rng.choice([9, 256]))
            archive.writestr(name, content)
    return result.getvalue()


def read(path):
    model = read_model(path)
    details_text(model).encode()
    for classifier in model.classifiers.values():
        scores = classifier.score(np.linspace(-3, 3, 70)[None].repeat(classifier.feature_count, 0))
        assert ((scores >= 0) & (scores <= 1)).all()
