"""A bound on a search, counted in work and not by the clock, so that the same layout always gets the same answer."""

from siege.works.layout import Layout


class Effort:
    """A node is about the work of judging a layout of a few plain parts."""

    def __init__(self, nodes: float) -> None:
        self._left = nodes

    @property
    def is_spent(self) -> bool:
        return self._left < 0

    def affords(self, nodes: float) -> bool:
        """Spends them."""
        self._left -= nodes
        return not self.is_spent


def heft(layout: Layout) -> float:
    """The nodes that it takes to judge a layout."""
    points = sum(len(bastion.form.core) for bastion in layout.bastions) + sum(len(road.points) for road in layout.roads)
    return 0.5 + len(layout.bastions) / 4 + (len(layout.roads) + len(layout.terrain)) / 32 + points / 500
