"""Everything on the table that does not move."""

from functools import cached_property

from msgspec import Struct

from siege.table.shapes import Convex
from siege.table.surface import Table
from siege.table.terrain import Road, Terrain, TerrainKind
from siege.works.posts import Works


class Ground(Struct, frozen=True, dict=True):
    """`roads` includes those laid for a map that lists none."""

    name: str
    table: Table
    works: Works
    roads: tuple[Road, ...] = ()
    terrain: tuple[Terrain, ...] = ()

    @property
    def is_field(self) -> bool:
        return not self.works.posts

    @cached_property
    def water(self) -> tuple[Convex, ...]:
        return tuple(part for piece in self.terrain if piece.kind is TerrainKind.WATERWAY for part in piece.pieces)

    @cached_property
    def bad_going(self) -> tuple[Terrain, ...]:
        return tuple(piece for piece in self.terrain if piece.kind.is_bad_going)
