import pytest
from hypothesis import given
from hypothesis import strategies as st

from siege.draw.camera import BORDER, Camera
from siege.table.surface import Table

WHOLE = Camera.fit(Table(4800, 2400), (30, 60, 1200, 640))


def test_the_whole_table_fits_with_north_up():
    south_west, north_east = WHOLE.to_screen(0j), WHOLE.to_screen(4800 + 2400j)
    assert WHOLE.viewport.collidepoint(south_west) and WHOLE.viewport.collidepoint(north_east)
    assert north_east[0] > south_west[0] and north_east[1] < south_west[1]


@given(st.floats(0, 4800), st.floats(0, 2400), st.floats(0.1, 50))
def test_a_point_is_found_under_its_own_pixel(x, y, zoom):
    camera = WHOLE.zoomed(zoom, (200, 200))
    assert camera.to_table(camera.to_screen(complex(x, y))) == pytest.approx(complex(x, y), abs=1e-6)


def test_zooming_keeps_the_point_under_the_pointer():
    point = WHOLE.to_table((800, 300))
    assert WHOLE.zoomed(3, (800, 300)).to_screen(point) == pytest.approx((800, 300), abs=2)


def test_the_table_cannot_be_zoomed_or_dragged_out_of_view():
    assert WHOLE.zoomed(0.01) == WHOLE
    camera = WHOLE.zoomed(4).panned((1e6, 1e6))
    assert camera.to_table(camera.viewport.topleft) == pytest.approx(complex(-BORDER, 2400 + BORDER), abs=1.5)
