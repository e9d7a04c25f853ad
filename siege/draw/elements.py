"""An element as a base of painted figures."""

from siege.battle.forces import Element
from siege.draw import svg
from siege.draw.models import Model
from siege.draw.palette import LIVERY, Colour, css
from siege.table.measures import BW
from siege.table.shapes import Point


def drawn_depth(element: Element) -> float:
    return element.troop.depth if element.post is None else 60


def element_model(element: Element, facing: Point, tint: Colour | None = None) -> Model:
    livery = LIVERY[element.side]
    corners = svg.oblong(0, drawn_depth(element), BW, facing)
    return Model(
        [svg.area(corners, css(tint or livery.base)), svg.line(corners[1:3], css(livery.front), 8)], corners, 8
    )
