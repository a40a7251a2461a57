"""What to fit: the classifiers' parameters, importable without scikit-learn."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ForestRecipe:
    """A random forest, or extra trees. A split tries the square root of the features."""

    trees: int = 2000
    leaf_size: int = 1
    extra_trees: bool = False


@dataclass(frozen=True)
class LinearRecipe:
    """Logistic regression on standardised features. A smaller `c` shrinks the weights more."""

    c: float = 1.0


@dataclass(frozen=True)
class SvmRecipe:
    """An RBF support vector machine on standardised features (default `gamma`: 1 / features)."""

    c: float = 1.0
    gamma: float | None = None


Recipe = ForestRecipe | LinearRecipe | SvmRecipe
