"""The words and references that the methods text is made of."""

from collections.abc import Collection, Iterable

REFERENCES = {
    "He et al. 2017": (
        "He Y et al. (2017) Improved regulatory element prediction based on tissue-specific local "
        "epigenomic signatures. PNAS. doi:10.1073/pnas.1618353114"
    ),
    "Jhanwar et al. 2018": (
        "Jhanwar S, Ossowski S, Davila-Velderrain J (2018) bioRxiv. doi:10.1101/421230"
    ),
    "Whyte et al. 2013": (
        "Whyte WA et al. (2013) Master transcription factors and mediator establish "
        "super-enhancers at key cell identity genes. Cell. doi:10.1016/j.cell.2013.03.035"
    ),
    "Fulco et al. 2019": (
        "Fulco CP et al. (2019) Activity-by-contact model of enhancer-promoter regulation from "
        "thousands of CRISPR perturbations. Nature Genetics. doi:10.1038/s41588-019-0538-0"
    ),
    "Gschwind et al. 2023": (
        "Gschwind AR et al. (2023) An encyclopedia of enhancer-gene regulatory interactions in "
        "the human genome. bioRxiv. doi:10.1101/2023.11.09.563812"
    ),
}


def references(paragraph: str) -> list[str]:
    return [reference for key, reference in REFERENCES.items() if key in paragraph]


def listed(words: Iterable[str]) -> str:
    *most, last = list(dict.fromkeys(words)) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def whom(some: Collection[str], everyone: Collection[str]) -> str:
    """Some of the samples, by the shorter way to name them; nothing if they are all."""
    others = [name for name in everyone if name not in some]
    if set(some) == set(everyone):
        return ""
    is_most = set(some) <= set(everyone) and 2 * len(others) < len(some) - 1
    return f"all samples but {listed(others)}" if is_most else listed(some)
