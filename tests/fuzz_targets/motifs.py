from enhound.formats.annotation.motifs import holds_matrices, read_motifs

TEXTS = {
    "jaspar": ">M1.1 One\nA [ 9 0 1 3 0 ]\nC [ 1 9 0 3 0 ]\nG [ 0 1 9 2 0 ]\nT [ 0 0 0 2 10 ]\n"
    * 2,
    "pfm": "9 0 1 3\n1 9 0 3\n0 1 9 2\n0 0 0 2\n",
    "homer": ">AC\tOne/Homer\t5.1\t-20\n0.7\t0.1\t0.1\t0.1\n0.1\t0.7\t0.1\t0.1\n" * 2,
    "meme": "MEME version 4\n\nALPHABET= ACGT\n\n"
    + "MOTIF M1 One\nletter-probability matrix: w= 2\n 0.7 0.1 0.1 0.1\n 0 1 0 0\nURL x\n" * 2,
}


def seeds(folder):
    for name, text in TEXTS.items():
        (folder / name).write_text(text)
    return [folder / name for name in TEXTS]


def read(path):
    holds_matrices(path)
    for motif in read_motifs(path):
        assert motif.probabilities.shape[1] == 4
        assert abs(motif.probabilities.sum(axis=1) - 1).max() < 1e-9
