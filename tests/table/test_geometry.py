"""Bases, contact and the clear way, alike at every angle."""

import pytest

from siege.table.bases import Aspect, Base, fronting
from siege.table.shapes import heading, length_of
from siege.table.track import Track
from siege.table.way import clear_way

TURNS = [heading(degrees + 0.37) for degrees in range(0, 360, 3)]
ORIGIN = 1234.5 + 987.6j


def base(front, turn, facing=1, depth=60):
    """`front` is so far ahead (real) and to the left (imaginary) of the origin, before all is turned."""
    return Base(fronting(ORIGIN + front * turn, facing * turn, depth), depth)


@pytest.mark.parametrize(
    ("front", "facing", "aspect"),
    [(0, -1, Aspect.FRONT), (-60, 1, Aspect.REAR), (-80 + 80j, -1j, Aspect.LEFT), (-80 - 80j, 1j, Aspect.RIGHT)],
)
def test_flush_bases_are_in_contact_and_do_not_overlap_at_any_angle(front, facing, aspect):
    for turn in TURNS:
        target, other = base(0, turn), base(front, turn, facing, 120)
        assert other.contacts(target) is aspect and other.presses(target) and not other.overlaps(target)
        assert abs(target.contact_pose(aspect, 120).centre - other.centre) < 1e-6
        assert base(front + facing * 0.1, turn, facing).overlaps(target)
        assert not base(front - facing * 0.1, turn, facing).presses(target)
        assert base(front + facing * 1j, turn, facing).contacts(target) is None


@pytest.mark.rule("clear-way")
@pytest.mark.parametrize(
    ("friends", "end", "limit", "length"),
    [
        pytest.param([160j, -160j], -200, 200, 200, id="backs out of a line"),
        pytest.param([160j], -60 + 160j, 200, 85.44 + 85.44, id="round a corner"),
        pytest.param([100 + 160j, 100 - 160j], 300, 300, 300, id="a gap of one base width"),
        pytest.param([100 + 152j, 100 - 152j], 300, 400, None, id="a gap of nine tenths"),
        pytest.param([100 + 80j, 100 - 80j], 200, 300, None, id="between friends that touch"),
        pytest.param([100], 200, 250, None, id="over a friend"),
        pytest.param([100], 200, 300, 106.3 + 60 + 106.3, id="round a friend"),
    ],
)
def test_a_clear_way_is_the_same_string_at_120_angles(friends, end, limit, length):
    for turn in TURNS:
        centres = base(0, turn).centre, base(end, turn).centre
        way = clear_way(*centres, limit, [base(friend, turn) for friend in friends], (), centres)
        assert (way and length_of(way)) == (length and pytest.approx(length, abs=2))


def test_a_base_on_a_track_has_the_middles_of_front_and_rear_on_it():
    track = Track((0, 100, 100 + 100j))
    stood = Base(track.pose(130, 50), 50)
    assert (stood.front, stood.rear) == pytest.approx((100 + 30j, 60))
    assert track.locate(110 + 40j) == pytest.approx((140, 10))
