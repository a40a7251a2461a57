def tables_in(folder):
    """A sample's results, without the peaks kept for its figures, which show failed marks too."""
    return {path.name: path.read_text() for path in folder.glob("*.*") if path.suffix != ".npz"}
