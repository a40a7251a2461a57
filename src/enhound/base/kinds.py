"""The kinds of file by which a run hands one step's output to another. run.json holds the words."""

from enum import StrEnum, auto


class Kind(StrEnum):
    # Given by the user, or made to stand in for that.
    SIZES = auto()
    ANNOTATION = auto()
    BLACKLIST = auto()
    DMRS = auto()
    SITES = auto()
    EVIDENCE = auto()
    EXPRESSION = auto()
    UBIQUITOUS = auto()
    VARIANTS = auto()
    MOTIFS = auto()
    GENE_SETS = auto()
    REPTILE_MODEL = auto()
    GEP_MODEL = auto()
    LINK_MODEL = auto()

    # Of one mark of a sample.
    METHYLATION = auto()
    METHYLATION_COUNTS = auto()
    READS = auto()
    FRAGMENTS = auto()  # a replicate's reads, decoded
    READ_COUNTS = auto()  # reads that came as counts in bins
    CONTROL = auto()
    PEAKS = auto()
    BIGWIG = auto()  # the track that goes into the prepared sample
    BROWSER_TRACK = auto()  # only to be looked at

    # The parts of a prepared sample.
    SAMPLE = auto()
    SAMPLE_SIGNAL = auto()
    SAMPLE_EVIDENCE = auto()

    # A sample's results.
    PROFILES = auto()
    RANKED_PEAKS = auto()
    REPTILE = auto()
    SCORES = auto()
    REPTILE_REGIONS = auto()
    GEP = auto()
    GEP_REGIONS = auto()
    ENHANCERS_BED = auto()
    COMBINED = auto()
    LINKED = auto()
    PROMOTER_PROXIMAL = auto()
    LINKS = auto()
    LINKS_BEDPE = auto()
    GENES = auto()
    ENHANCERS = auto()
    SUPER_ENHANCERS = auto()
    STITCHED = auto()
    STATES = auto()

    # The cohort's.
    CHECKS = auto()
    REFERENCES = auto()
    CONSENSUS = auto()
    CONSENSUS_CALLS = auto()
    COUNTS = auto()  # of a mark
    CHANGES = auto()  # with the comparison's name for a mark
    SUBSET = auto()  # sites to test for enrichment, with their name for a mark
    ENRICHMENT = auto()
    FACTORS = auto()
    LOGOS = auto()
    RNA = auto()  # with the comparison's name for a mark
    VARIANT_TABLE = auto()
    CREDIBLE_SETS = auto()
    TRAITS = auto()
    RECORD = auto()
    REPORT_PART = auto()
