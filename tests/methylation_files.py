"""One set of CpGs, written as each methylation caller would write it."""

from typing import NamedTuple


class Cytosine(NamedTuple):
    chrom: str
    position: int  # 0-based
    minus: bool
    methylated: int
    total: int


# One CpG at 1-based 101/102, methylated in 3 of 4 and 1 of 6 reads.
FIXTURE = [Cytosine("chr1", 100, False, 3, 4), Cytosine("chr1", 101, True, 1, 6)]
DACKEL = 'track type="bedGraph" description="merged.x CpG {}methylation levels"\n'
_BED9 = "{c} {z} {p} NAME {n} {s} {z} {p} 255,0,0"
_PILEUP = " {n} {pc:.2f} MOD {u} OTHER 0 0 0 0"


def _modkit(code, modified="{m}", other="0"):
    return (_BED9 + _PILEUP).replace("NAME", code).replace("MOD", modified).replace("OTHER", other)


# Name: header, row. A space stands for a tab, and _ for a space.
PER_STRAND = {
    "allc": ("", "{c} {p} {s} CGA {m} {n} 0"),
    "allc with SNP columns": ("", "{c} {p} {s} CGA {m} {n} 1 2,3,4 0,0,0"),
    "allc with a base upstream": ("", "{c} {p} {s} ACGT {m} {n} 1"),
    "bismark-cov": ("", "{c} {p} {p} {pc} {m} {u}"),
    "bismark-zero-cov": ("", "{c} {z} {p} {pc} {m} {u}"),
    "bismark-report": ("", "{c} {p} {s} {m} {u} CG CGA"),
    "bismark-report --ffs": ("", "{c} {p} {s} {m} {u} CG CGA CGAT CGATT AACGAT"),
    "methyldackel": (DACKEL.format(""), "{c} {z} {p} {floor} {m} {u}"),
    "methylkit": (
        "chrBase\tchr\tbase\tstrand\tcoverage\tfreqC\tfreqT\n",
        "{c}.{p} {c} {p} {fr} {n} {pc:_>6.2f} {pt:_>6.2f}",
    ),
    "modkit": ("", _modkit("m")),
    "modkit with a header": ("chrom\tchromStart\tchromEnd\tname\tscore\n", _modkit("C")),
    "modkit with 5hmC": ("", _modkit("h", "{h}", "{rest}") + "\n" + _modkit("m", "{rest}", "{h}")),
    "modkit with motifs": ("", _modkit("m,CG,0") + "\n" + _modkit("m,CGCG,0")),
    "modkit with spaces": ("", _BED9.replace("NAME", "m") + " {n}_{pc:.2f}_{m}_{u}_0_0_0_0_0"),
    "bedmethyl": ("track name=x\n", _BED9 + " {n} {pc:.0f}"),
    "gembs": ("track name = x\n", _BED9.replace("NAME", '"a_b_c"') + " {n} {floor} CG CG 30"),
    "cgmap": ("", "{c} {base} {p} CG CG {f:.2f} {m} {n}"),
    "atcgmap": ("", "{c} {base} {p} CG CG {bases} {f:.2f}"),
    "biscuit": ("", "{c} {z} {p} {f:.3f} {n}"),
    "biscuit-context": ("", "{c} {z} {p} {base} CG CG AACGT {f:.3f} {n}"),
    "biscuit-context-counts": ("", "{c} {z} {p} {base} CG CG AACGT {pc:.0f} {m} {u}"),
}
MERGED = {
    "bismark --merge_CpG --zero_based": ("", "{c} {z} {e} {pc:.6f} {m} {u}"),
    "methyldackel --mergeContext": (DACKEL.format("merged "), "{c} {z} {e} {floor} {m} {u}"),
    "modkit --combine-strands": ("", _modkit("m").replace("{s}", ".")),
    "biscuit mergecg": ("", "{c} {z} {e} {f:.3f} {n} C:0.750:4,G:.:0"),
    "allc of plus strands": PER_STRAND["allc"],
}
OTHERS = {
    "bismark-merged": ("", "{c} {p} {e} {pc:.6f} {m} {u}"),
    "bismark-zero-report": ("", "{c} {z} {s} {m} {u} CG CGA"),
    "bedgraph": ("track type=bedGraph\n", "{c} {z} {p} {pc}"),
    "bedgraph-fraction": ("", "{c} {z} {p} {f}"),
}
STYLES = PER_STRAND | MERGED | OTHERS


def merged(cytosines):
    sums = {}
    for chrom, position, minus, methylated, total in cytosines:
        before = sums.get((chrom, position - minus), (0, 0))
        sums[chrom, position - minus] = (before[0] + methylated, before[1] + total)
    return [Cytosine(*place, False, *counts) for place, counts in sums.items()]


def calls_text(cytosines, style):
    header, row = STYLES[style]
    if style in MERGED or style == "bismark-merged":
        cytosines = merged(cytosines)
    rows = [row.format(**_cells(*cytosine)) + "\n" for cytosine in cytosines]
    return header + "".join(rows).replace(" ", "\t").replace("_", " ")


def _cells(chrom, position, minus, methylated, total):
    unmethylated, fraction = total - methylated, methylated / total
    watson = f"0 {unmethylated} {methylated} 0 0 0 0 9 0 0"
    crick = f"0 0 0 9 0 {unmethylated} 0 0 {methylated} 0"
    return {
        **{"c": chrom, "z": position, "p": position + 1, "e": position + 2},
        **{"s": "+-"[minus], "fr": "FR"[minus], "base": "CG"[minus]},
        **{"m": methylated, "u": unmethylated, "n": total, "bases": crick if minus else watson},
        **{"h": methylated // 3, "rest": methylated - methylated // 3, "f": fraction},
        **{"pc": 100 * fraction, "pt": 100 - 100 * fraction, "floor": 100 * methylated // total},
    }


def fasta_text(sizes, cytosines):
    sequences = {chrom: ["A"] * size for chrom, size in sizes.items()}
    for chrom, position, *_ in merged(cytosines):
        sequences[chrom][position : position + 2] = "cG"
    return "".join(f">{chrom}\n{''.join(bases)}\n" for chrom, bases in sequences.items())


def sizes_text(sizes):
    return "".join(f"{chrom}\t{size}\n" for chrom, size in sizes.items())
