import pandas as pd
import pytest

from enhound.annotate.targets import gene_names
from enhound.base.errors import InputError
from enhound.formats.annotation.expression import by_gene_name, read_expression
from enhound.formats.annotation.genes import read_annotation

LEVELS = {f"G{number}": float(number * 7 % 30) for number in range(40)}
STAR = "\n".join(f"N_{name}|900|900|900" for name in ("unmapped", "noFeature", "ambiguous"))
LAYOUTS = {
    "salmon": ("Name|Length|EffectiveLength|TPM|NumReads", "{gene}|1000|800|{level}|3", ""),
    "kallisto": ("target_id|length|eff_length|est_counts|tpm", "{gene}|1000|800|3|{level}", ""),
    "STAR, reverse": (STAR, "{gene}|99|1|{level}", ""),
    "STAR, forward": (STAR, "{gene}|99|{level}|1", ""),
    "STAR, unstranded": (STAR, "{gene}|{level}|7|8", ""),
    "HTSeq": ("", "{gene}|{level}", "__no_feature|9000\n__ambiguous|10"),
    "HTSeq with names": ("", "{gene}|GATA1|{level}", "__no_feature||9000"),
    "the GDC's STAR": (
        "gene_id|unstranded|tpm_unstranded|fpkm_unstranded\nN_unmapped|900||",
        "{gene}|7|{level}|3",
        "",
    ),
    "other headings": (
        "Ensembl_ID|gene_length|heart",
        "{gene}|900|{level}",
        "Totals|9|9\nMean|1|1",
    ),
    "featureCounts": (
        "# Program:featureCounts\nGeneid|Chr|Start|End|Strand|Length|heart.bam",
        "{gene}|1|100|900|+|801|{level}",
        "",
    ),
    "write.table": ('"heart"', '"{gene}" {level}', ""),
    "write.table with NA": ('"heart"\n"G" NA', '"{gene}" {level}', ""),
    "write.table with tabs": ("length|TPM", "{gene}|900|{level}", ""),
    "write.table with numbered rows": ('"gene" "heart"', '"1" "{gene}" {level}', ""),
    "spike-ins": ("gene_id|TPM", "{gene}|{level}", "ERCC-00002|5000\ngSpikein_phiX174|800"),
    "a total": ("gene;heart", "{gene};{level}", "Total;1"),
    "a total in German": ("gene;heart", "{gene};{level}", f"Summe;{sum(LEVELS.values())}"),
}


@pytest.mark.parametrize(("header", "row", "footer"), LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_genes_and_nothing_else(tmp_path, header, row, footer):
    rows = (row.format(gene=gene, level=level) for gene, level in LEVELS.items())
    (tmp_path / "levels").write_text("\n".join([header, *rows, footer]).replace("|", "\t") + "\n")
    assert read_expression(tmp_path / "levels").to_dict() == LEVELS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Gene,Tissue,nTPM\nA,liver,1\nA,lung,2\n", 'several samples .column "Tissue"'),
        ("A,9,1,8\nB,7,0,7\n", "no header.*STAR's file whole"),
    ],
)
def test_a_table_that_has_no_one_level_a_gene_is_refused(tmp_path, text, message):
    (tmp_path / "levels").write_text(text)
    with pytest.raises(InputError, match=message):
        read_expression(tmp_path / "levels")


def test_a_table_that_matches_few_genes_is_not_used_for_all(tmp_path, caplog):
    tss = pd.DataFrame({"gene": list(LEVELS), "gene_id": list(LEVELS), "coding": True})
    with pytest.raises(InputError, match=r'only 1 of .* 40 coding genes.*like "TCONS_1"'):
        by_gene_name(pd.Series({"G1": 5, "TCONS_1": 7}), tss, tmp_path)
    assert len(by_gene_name(pd.Series(LEVELS)[:12], tss, tmp_path)) == 12
    assert "(30%)" in caplog.text


GENE, FIRST, SECOND = "ENSG00000000001.5", "ENST00000000011.2", "ENST00000000012.1"
ANNOTATIONS = {
    "GTF": f'chr1|x|transcript|1|900|.|+|.|gene_id "{GENE}"; gene_name "A"; transcript_id "{{}}";',
    "GFF3": "chr1|x|mRNA|1|900|.|+|.|ID=transcript:{};Parent=gene:g;gene=A",
    "refFlat": "A|{}|chr1|+|0|900|10|800|1|0,|900,",
}


@pytest.mark.parametrize("row", ANNOTATIONS.values(), ids=ANNOTATIONS)
def test_a_transcript_stands_for_its_gene(tmp_path, row):
    (tmp_path / "genes").write_text(
        f"{row.format(FIRST)}\n{row.format(SECOND)}\n".replace("|", "\t")
    )
    given = [FIRST, "ENST00000000012", f"{FIRST}|{GENE}|-|A-201|", f"{SECOND}_A-202", "A_B"]
    names = gene_names(pd.Index(given), read_annotation(tmp_path / "genes").tss)
    assert names.tolist() == ["A", "A", "A", "A", "A_B"]
