import pytest

from siege.draw.fonts import Weight, font
from tests.ui.driver import Driver

NOT_A_LETTER = "\u0378"


@pytest.mark.parametrize("weight", Weight)
def test_every_typeface_has_the_signs_that_sums_are_written_with(weight):
    face = font(40, weight)
    assert face.metrics(NOT_A_LETTER)[0] not in face.metrics("+−×–·…")


@pytest.mark.parametrize("text", ["\u200b", "\xad", "\u202a\u2060", "caf\udce9"], ids=ascii)
def test_any_text_can_be_drawn_and_put_in_a_widget(text):
    assert font(14).render(text, True, "white").width == font(14).size(text.replace("\udce9", "?"))[0]
    driver = Driver()
    kit, box = driver.window.kit, (0, 0, 300, 40)
    label, _, entry = kit.label(box, text), kit.text(box, text), kit.entry(box, text, print)
    driver.frames()
    assert label.text == entry.get_text() == text
