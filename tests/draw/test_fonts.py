import pytest

from siege.draw.fonts import Weight, font

NOT_A_LETTER = "\u0378"


@pytest.mark.parametrize("weight", Weight)
def test_every_typeface_has_the_signs_that_sums_are_written_with(weight):
    face = font(40, weight)
    assert face.metrics(NOT_A_LETTER)[0] not in face.metrics("+−×–·…")
