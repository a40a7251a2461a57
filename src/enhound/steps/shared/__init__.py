"""What several steps have in common. Every step is declared with the names here."""

from enhound.steps.shared.declaration import Section, step
from enhound.steps.shared.findings import Findings

__all__ = ["Findings", "Section", "step"]
