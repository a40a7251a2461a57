from dataclasses import replace

import numpy as np
import pytest
from link_cases import planted_screen, random_inputs

from enhound.base.errors import InputError
from enhound.formats.stored import model_file
from enhound.links.landscape import Landscape
from enhound.links.scoring import link_genes
from enhound.links.screen import screen_features
from enhound.links.tables import site_links
from enhound.links.training import (
    held_out_scorers,
    held_out_scores,
    recall_cutoff,
    screen_folds,
    train,
)
from enhound.models.model import Card

INPUTS = random_inputs(genes=120, sites=600).only(["open"])


@pytest.fixture(scope="module")
def screen():
    return planted_screen(INPUTS)


@pytest.fixture(scope="module")
def model(screen):
    return train("mine", screen, [INPUTS], Card())


def scored(screen, links):
    return screen.merge(site_links(links).astype({"gene": str}), "left")["score"]


def test_training_recovers_the_planted_chances(model):
    fresh = random_inputs(1, genes=120, sites=600).only(["open"])
    unseen = planted_screen(fresh, 1)
    expected = unseen["chance"] * unseen["gene_on"] ** 0.5
    errors = scored(unseen, link_genes(fresh, model, 0)) - expected
    assert errors.notna().all()
    assert errors.abs().mean() < 0.15 * expected.mean()


def test_the_default_cutoff_keeps_seven_regulated_pairs_in_ten(screen, model):
    linked = scored(screen, link_genes(INPUTS, model)).notna()
    assert linked[screen["regulated"]].mean() == pytest.approx(0.7, abs=0.03)


@pytest.mark.parametrize(
    ("scores", "cutoff"), [(np.arange(1, 11) / 10, 0.4), ([0, 0, 0.3, 0.5], 0.3), ([0, 0], 1)]
)
def test_recall_cutoff(scores, cutoff):
    assert recall_cutoff(np.array(scores)) == cutoff


def test_a_fold_is_scored_without_its_own_labels(screen):
    rows, folds = screen_features(screen, Landscape(INPUTS)), screen_folds(screen, 2)
    flipped = screen.assign(regulated=screen["regulated"] ^ (folds == 0))
    before, after = (
        held_out_scores(held_out_scorers(labelled, rows, folds), rows, folds)
        for labelled in (screen, flipped)
    )
    assert before[folds == 0].equals(after[folds == 0])
    assert not before[folds == 1].equals(after[folds == 1])


def test_a_screen_of_one_chromosome_is_split_by_gene(screen):
    local = screen[screen["chrom"] == "chr1"]
    by_gene = local.assign(fold=screen_folds(local, 5)).groupby("gene")["fold"]
    assert by_gene.nunique().max() == 1
    assert by_gene.first().nunique() == 5


def test_a_screen_may_name_genes_by_identifier(screen):
    landscape = Landscape(replace(INPUTS, tss=INPUTS.tss.assign(gene_id="id" + INPUTS.tss["gene"])))
    by_id = screen_features(screen.assign(gene="id" + screen["gene"]), landscape)
    assert len(by_id) == len(screen)
    assert by_id.equals(screen_features(screen, landscape))


@pytest.mark.parametrize(
    "change", [{"gene": "foreign"}, {"regulated": False}, {"chrom": "foreign"}]
)
def test_a_screen_with_too_little_to_learn_is_refused(screen, change):
    with pytest.raises(InputError, match="training needs 10 regulated pairs"):
        train("mine", screen.assign(**change), [INPUTS], Card())


def test_the_model_file_keeps_the_scores(model, tmp_path):
    model_file.write_model(model, tmp_path / "mine.model")
    loaded = model_file.read_model(tmp_path / "mine.model")
    assert link_genes(INPUTS, loaded).pairs.equals(link_genes(INPUTS, model).pairs)
