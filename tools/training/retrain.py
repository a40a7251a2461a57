"""Retrain every bundled model from ../shared/data."""

import gep_models
import link_models
import reptile_models
import score_models

if __name__ == "__main__":
    reptile_models.main()
    gep_models.main()
    link_models.main()
    score_models.main()
