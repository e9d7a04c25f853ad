from itertools import combinations

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from siege.campaign.cards import PROVINCES, WARS
from siege.campaign.pieces import Province, War
from siege.campaign.troops import Troops
from siege.draw.mediterranean import Projection, atlas
from siege.draw.mediterranean_pieces import drawing
from siege.draw.mediterranean_sheet import Standing, swatch
from siege.files.campaigns import read_campaign

VIEW = Projection(880, 444)
TOWNS = {
    "Africa": (10.3, 36.8),
    "Asia": (27.2, 39.1),
    "Bithynia": (29.9, 40.8),
    "Cilicia-Cyprus": (34.9, 36.9),
    "Crete-Cyrene": (21.9, 32.8),
    "Cisalpine Gaul": (9.2, 45.5),
    "Narbonese Gaul": (3.0, 43.2),
    "Transalpine Gaul": (4.5, 47.5),
    "Nearer Spain": (1.2, 41.1),
    "Further Spain": (-4.8, 37.9),
    "Illyricum": (16.5, 43.5),
    "Greece": (23.7, 38.0),
    "Sardinia-Corsica": (9.1, 39.2),
    "Sicily": (15.3, 37.1),
    "Syria": (36.2, 36.2),
}


@pytest.mark.parametrize("province", PROVINCES)
def test_each_province_holds_its_chief_town(province):
    assert VIEW.region_at(VIEW.at(TOWNS[province])) == province


def test_every_war_is_marked_within_the_smallest_map():
    spots = [VIEW.at(atlas().seat_of(war)) for war in WARS]
    assert all(0 < at.real < VIEW.width and 0 < at.imag < VIEW.height for at in spots)


def test_the_states_of_a_province_differ_in_grey():
    greys = [pygame.surfarray.array3d(swatch(each, (36, 36), 1)) @ (0.3, 0.59, 0.11) for each in Standing]
    assert min(np.abs(one - other).mean() for one, other in combinations(greys, 2)) > 15


def test_no_counter_covers_another_on_a_crowded_board():
    provinces = tuple(Province(name, governor="Calpurnius", troops=Troops(1, armies=(name,))) for name in PROVINCES)
    crowded = replace(read_campaign("julius"), provinces=provinces, wars=tuple(map(War, list(WARS)[::4])))
    places = [place for place, _ in drawing(crowded, VIEW).counters]
    assert len(places) == len(provinces) + len(crowded.wars) + 1
    assert not any(one.colliderect(other) for one, other in combinations(places, 2))
