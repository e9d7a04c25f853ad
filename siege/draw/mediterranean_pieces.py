"""A campaign on the map: names, counters, and the routes of armies."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from siege.battle.forces import Side
from siege.campaign import strengths
from siege.campaign.cards import PROVINCES
from siege.campaign.pieces import INTERCEPTION, ITALY, SENATE, Allegiance, Province, War
from siege.campaign.state import Campaign, Finish, named
from siege.campaign.troops import Troops
from siege.draw import svg
from siege.draw.fonts import Weight, lettering
from siege.draw.mediterranean import Projection, Spot, atlas, rounded
from siege.draw.mediterranean_sheet import FADED, SEPIA, VELLUM, Standing, frame, sheet, swatch
from siege.draw.models import rasterise
from siege.draw.palette import LIVERY, PAPER, Colour, css
from siege.table.shapes import Point, heading, unit

ICONS = {
    "Legions": "M6 1.2L7.2 2.8 11.6 .8 10.4 4.6 7 5.8V7H9.4V9H6.7V12H5.3V9H2.6V7H5V5.8L1.6 4.6 .4 .8 4.8 2.8z",
    "Veterans": "M6 .4L7.5 4.4 11.8 4.6 8.4 7.2 9.6 11.4 6 9 2.4 11.4 3.6 7.2 .2 4.6 4.5 4.4z",
    "Provincial armies": "M1.8 1H10.2V6Q10.2 10 6 11.8Q1.8 10 1.8 6z",
    "Fleets": "M0 6.4L2 8H10L12 6.4 10.2 11.2H1.8zM3 1H9Q10.2 4 9 6.8H3Q4.2 4 3 1z",
    "Strength": "M.6 .6L3 1 11.4 10.2 10.2 11.4 1 3zM11.4 .6L11 3 1.8 11.4 .6 10.2 9 1z",
}
Counts = tuple[tuple[str, int], ...]


class Colours(NamedTuple):
    ground: Colour
    letters: Colour
    edge: Colour


def _loyal() -> Colours:
    livery = LIVERY[Side.DEFENDER]
    return Colours(livery.badge, livery.letters, livery.shade)


def _rebel() -> Colours:
    livery = LIVERY[Side.ATTACKER]
    return Colours(livery.shade, PAPER, livery.trim)


HOSTILE = Colours((36, 28, 24), (246, 226, 180), (10, 8, 6))
DORMANT = Colours((206, 192, 160), SEPIA, FADED)


class Counter(NamedTuple):
    """`subject` is what a click on it asks about."""

    subject: str
    spot: Spot
    title: str
    counts: Counts
    colours: Colours


class Drawing(NamedTuple):
    picture: Surface
    counters: list[tuple[Rect, str]]


def standing(province: Province) -> Standing:
    roman = Standing.DEVELOPED if province.developed else Standing.UNDEVELOPED
    others = {Allegiance.REBEL: Standing.REBEL, Allegiance.ALLY: Standing.ALLY, Allegiance.WAR: Standing.WAR}
    return others.get(province.allegiance, roman)


def _counts(troops: Troops) -> Counts:
    numbers = troops.legions, len(troops.veterans), len(troops.armies), troops.all_fleets
    return tuple((icon, number) for icon, number in zip(ICONS, numbers, strict=False) if number)


def _war(campaign: Campaign, war: War) -> Counter:
    land, ships = strengths.war_strength(campaign, war), strengths.war_support(campaign, war)
    sums = ("Strength", strengths.worth(land)), ("Fleets", strengths.worth(ships))
    title = "War Province" if war.name in PROVINCES else war.name.removesuffix(" War")
    counts = tuple(each for each in sums if each[1])
    return Counter(war.name, atlas().seat_of(war.name), title, counts, HOSTILE if war.active else DORMANT)


def _at_sea(province: str) -> Spot:
    """Where its forces are while in transit."""
    way = atlas().named(province).way
    return atlas().crossing if atlas().crossing in way else way[0]


def counters(campaign: Campaign) -> Iterator[Counter]:
    """Those that come first have the best places."""
    places, revolt = atlas(), campaign.revolt
    for province in campaign.provinces:
        colours = _loyal() if province.is_roman else HOSTILE if province.war else _rebel()
        away = bool(revolt and (revolt.in_italy or revolt.convoy) and province.governor == revolt.leader)
        title = "" if away else province.governor + " (legate)" * province.legate
        if title or province.troops:
            x, y = places.seat_of(province.name)
            yield Counter(province.name, (x, y - 1.15), title, _counts(province.troops), colours)
    state = ", blockaded" if campaign.blockaded else ", shut in" if campaign.shut_in else ""
    state = ", taken" if campaign.ending is Finish.ROME_TAKEN else state
    yield Counter(
        SENATE, (places.rome[0] - 0.6, places.rome[1] - 1.5), f"Rome{state}", _counts(campaign.reserve), _loyal()
    )
    if revolt and revolt.in_italy:
        yield Counter(revolt.leader, places.camp, revolt.leader, _counts(revolt.troops), _rebel())
    if revolt and (convoy := revolt.convoy):
        title = "In transit" if revolt.in_italy else f"{revolt.leader}, in transit"
        yield Counter(revolt.leader, _at_sea(convoy.province), title, _counts(convoy.troops), _rebel())
    yield from (_war(campaign, war) for war in campaign.wars)
    for force in campaign.expeditions:
        if force.target == INTERCEPTION:
            spot = _at_sea(revolt.convoy.province) if revolt and revolt.convoy else places.crossing
        else:
            spot = (places.rome[0], places.rome[1] + 1.3) if force.target == ITALY else places.seat_of(force.target)
        title = force.commander or (INTERCEPTION if force.target == INTERCEPTION else "Leaderless")
        yield Counter(force.target, spot, title, _counts(force.troops), _loyal())


@lru_cache(maxsize=64)
def _icon(name: str, size: int, colour: Colour) -> Surface:
    return rasterise(f'<path transform="scale({size / 12})" d="{ICONS[name]}" fill="{css(colour)}"/>', (size, size))


@lru_cache(maxsize=128)
def _face(title: str, counts: Counts, colours: Colours, scale: float) -> Surface:
    size, gap = round(11 * scale), round(4 * scale)
    name = lettering(title if len(title) < 25 else f"{title[:23]}…", round(10 * scale), colours.letters, Weight.BOLD)
    figures = [
        (_icon(icon, size, colours.letters), lettering(str(n), size, colours.letters, Weight.BOLD))
        for icon, n in counts
    ]
    across, line = sum(size + 1 + number.width + gap for _, number in figures) - gap, round(13 * scale)
    width, height = max(name.width, across) + 2 * gap + 2, line * (bool(title) + bool(counts)) + gap + 1
    plate = f'width="{width - 2}" height="{height - 2}" rx="{3 * scale}"'
    face = rasterise(
        f'<rect x="2.5" y="3" {plate} fill="#201408" opacity=".35"/>'
        f'<rect x="1" y="1" {plate} fill="{css(colours.ground)}" stroke="{css(colours.edge)}" stroke-width="{scale}"/>',
        (width + 2, height + 2),
    )
    face.blit(name, name.get_rect(center=(width // 2, (gap + line) // 2 + 1)))
    x, y = (width - across) // 2, height - (gap + line) // 2 - 1
    for icon, number in figures:
        face.blit(icon, icon.get_rect(midleft=(x, y)))
        face.blit(number, number.get_rect(midleft=(x + size + 1, y)))
        x += size + 1 + number.width + gap
    return face


def _free_place(size: tuple[int, int], at: Point, taken: Sequence[Rect], page: Rect, step: float) -> Rect:
    """The nearest to a point that covers nothing else."""
    tries = (at + heading(90 + 30 * turn) * step * ring for ring in range(40) for turn in range(12 if ring else 1))
    places = (Rect(spot.real - size[0] / 2, spot.imag - size[1] / 2, *size).clamp(page) for spot in tries)
    first = next(places)
    return next((place for place in chain([first], places) if place.collidelist(taken) < 0), first)


def _route(points: list[Point], colour: Colour, width: float, dashed: bool) -> str:
    path = rounded(points)
    tip = path[-1]
    path = [at for at in path if abs(at - tip) > 4 * width] or path[:1]
    back = unit(path[-1] - tip) * 4.5 * width
    dash = f"{3 * width} {1.6 * width}" if dashed else ""
    head = svg.area((tip, tip + back * (1 + 0.45j), tip + back * 0.8, tip + back * (1 - 0.45j)), css(colour))
    return svg.line(path, css(VELLUM), 1.9 * width, 0.55) + svg.line(path, css(colour), width, 1, dash) + head


def _routes(campaign: Campaign, view: Projection) -> Iterator[str]:
    places, revolt = atlas(), campaign.revolt
    rome = view.at(places.rome)
    for force in campaign.expeditions:
        if force.target not in (ITALY, INTERCEPTION):
            there = view.at(places.seat_of(force.target))
            bend = (rome + there) / 2 - 0.16j * abs(there - rome)
            yield _route(
                [rome, bend, there - unit(there - bend) * 20 * view.unit], _loyal().edge, 1.6 * view.unit, False
            )
    for province in campaign.provinces:
        crossing = bool(revolt and revolt.convoy and revolt.convoy.province == province.name)
        if crossing or province.shipped:
            region = places.named(province.name)
            way = view.along((region.seat, *region.way, places.rome))
            way[-1] -= unit(way[-1] - way[-2]) * 6 * view.unit
            yield _route(way, _rebel().ground, 2.4 * view.unit, crossing)


def _names(picture: Surface, campaign: Campaign, view: Projection) -> Iterator[Rect]:
    for name in PROVINCES:
        at, roman = view.at(atlas().seat_of(name)), named(campaign.provinces, name)
        text, size, weight = (name.upper(), 10, Weight.TITLE) if roman else (name, 10, Weight.ITALIC)
        words = lettering(text, round(size * view.lettering), (34, 22, 14) if roman else (112, 90, 62), weight)
        halo = lettering(text, round(size * view.lettering), VELLUM, weight)
        place = words.get_rect(center=(at.real, at.imag))
        for turn in range(0, 360, 30):
            shift = heading(turn) * 1.5 * view.unit
            picture.blit(halo, place.move(round(shift.real), round(shift.imag)))
        picture.blit(words, place)
        if roman:
            yield place


def _key(picture: Surface, view: Projection) -> Rect:
    scale = view.unit
    row, size = round(13 * scale), round(10 * scale)
    box = Rect(round(10 * scale), 0, round(318 * scale), 4 * row + round(10 * scale))
    box.bottom = view.height - box.x
    picture.fill(VELLUM, box)
    pygame.draw.rect(picture, SEPIA, box, 1)
    entries = [(each.value, swatch(each, (round(20 * scale), row - 2), scale)) for each in Standing]
    entries += [(name, _icon(name, size, SEPIA)) for name in ICONS]
    for number, (name, mark) in enumerate(entries):
        x, y = box.x + (16 + 98 * (number // 4)) * scale, box.y + 5 * scale + row * (number % 4 + 0.5)
        picture.blit(mark, mark.get_rect(center=(x, y)))
        words = lettering(name, size, SEPIA)
        picture.blit(words, words.get_rect(midleft=(x + 14 * scale, y)))
    return box


def standings(campaign: Campaign) -> dict[str, Standing]:
    return {ITALY: Standing.DEVELOPED} | {each.name: standing(each) for each in campaign.provinces}


def drawing(campaign: Campaign, view: Projection, ready: Surface | None = None) -> Drawing:
    """On a sheet that is `ready` for that view, if there is one."""
    picture = ready or sheet(view, standings(campaign))
    rome, scale = view.at(atlas().rome), view.lettering
    if routes := "".join(_routes(campaign, view)):
        picture.blit(rasterise(routes, view.size))
    for radius, colour in ((5.6, SEPIA), (4.4, VELLUM), (2.6, SEPIA)):
        pygame.draw.aacircle(picture, colour, (rome.real, rome.imag), radius * scale)
    taken = [*_names(picture, campaign, view), _key(picture, view)]
    frame(picture, view)
    taken.append(Rect(rome.real, rome.imag, 0, 0).inflate(12 * scale, 12 * scale))
    page, placed = picture.get_rect().inflate(-12 * scale, -12 * scale), []
    for counter in counters(campaign):
        face, at = _face(counter.title, counter.counts, counter.colours, scale), view.at(counter.spot)
        if view.zoom > 1 and not picture.get_rect().collidepoint(at.real, at.imag):
            continue
        taken.append(_free_place(face.size, at, taken, page, 4 * scale))
        if not taken[-1].inflate(16 * scale, 16 * scale).collidepoint(at.real, at.imag):
            pygame.draw.aaline(picture, SEPIA, taken[-1].center, (at.real, at.imag))
        placed.append((face, taken[-1], counter.subject))
    picture.fblits([(face, place) for face, place, _ in placed])
    return Drawing(picture, [(place, subject) for _, place, subject in placed])
