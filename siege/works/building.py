"""From a legal layout to the ground that a battle is fought on."""

from siege.works.ground import Ground
from siege.works.layout import Layout
from siege.works.placement import check


def build(layout: Layout) -> Ground:
    """Raises ValueError, with every breach, for an illegal layout."""
    verdict = check(layout)
    if verdict.works is None or not verdict.legal:
        raise ValueError(" ".join(f"{breach.message} ({breach.rule})" for breach in verdict.breaches))
    return Ground(layout.name, layout.table, verdict.works, verdict.roads, verdict.terrain)
