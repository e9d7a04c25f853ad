"""Judging a layout by every placement rule at once."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from siege.table.surface import Edge
from siege.table.terrain import Road, Terrain
from siege.works import bastion_rules, wall_rules
from siege.works.findings import Breach
from siege.works.layout import Layout
from siege.works.posts import Post, Works
from siege.works.roads import laid_roads, listed_roads
from siege.works.sections import works_of
from siege.works.survey import Survey

_RULES = (
    bastion_rules.bastion_count,
    bastion_rules.stays_on_table,
    bastion_rules.bastion_size,
    bastion_rules.near_two_edges,
    bastion_rules.common_edge,
    bastion_rules.even_spacing,
    bastion_rules.room_for_gate,
    bastion_rules.in_own_half,
    bastion_rules.leaves_city_room,
    wall_rules.road_per_pair,
    wall_rules.road_across,
    wall_rules.gate_fits,
    wall_rules.clear_ground,
)


class Verdict(Struct, frozen=True, dict=True):
    """The breaches, and as much of the table as can be worked out in spite of them."""

    survey: Survey
    breaches: tuple[Breach, ...]

    @property
    def layout(self) -> Layout:
        return self.survey.layout

    @property
    def legal(self) -> bool:
        return not self.breaches

    @property
    def base_edge(self) -> Edge | None:
        return self.survey.base_edge

    @cached_property
    def works(self) -> Works | None:
        """The wall line, city and posts: whenever there is a base edge and room for the gates."""
        return works_of(self.survey.wall) if self.survey.wall else None

    @property
    def posts(self) -> tuple[Post, ...]:
        return self.works.posts if self.works else ()

    @cached_property
    def roads(self) -> tuple[Road, ...]:
        """Those listed, or else those laid through the gates."""
        wall = self.survey.wall
        return laid_roads(wall) if wall and not self.layout.roads else listed_roads(self.layout, self.base_edge)

    @cached_property
    def terrain(self) -> tuple[Terrain, ...]:
        return tuple(Terrain(piece.kind, piece.name, piece.form.corners) for piece in self.layout.terrain)


def check(layout: Layout) -> Verdict:
    survey = Survey(layout)
    return Verdict(survey, tuple(breaches(survey)))


def breaches(survey: Survey) -> Iterator[Breach]:
    """One at a time, for a search that needs only the first."""
    for rule in _RULES:
        yield from rule(survey)


def is_legal(layout: Layout) -> bool:
    return next(breaches(Survey(layout)), None) is None
