from siege.lessons.staging import Array, Piece, stage
from siege.ui.text_box import TextBox
from tests.ui.driver import at_the_table


def cavalry_against_psiloi():
    riders, skirmishers = (Piece(troop=troop, at=(1200, 1500)) for troop in ("3Cv", "2Ps"))
    player = at_the_table(stage(Array(attacker={"riders": riders}, defender={"skirmishers": skirmishers})))
    player.key("Enter")
    player.settle()
    return player


def test_the_key_to_the_grid_stays_once_the_dice_are_rolled():
    player = cavalry_against_psiloi()
    assert all(words in player.text() for words in ("Why?", "R recoils", "F flees", "D destroyed"))
    assert player.fits()


def test_a_line_of_a_sum_that_just_fits_leaves_no_blank_line():
    boxes = [box.text_box_layout for box in cavalry_against_psiloi().widgets(TextBox)]
    (layout,) = (box for box in boxes if "psiloi against mounted" in box.plain_text)
    assert all(any(getattr(piece, "text", "") for piece in row.items) for row in layout.layout_rows)
