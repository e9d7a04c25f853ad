"""The troop table and the outcome table, cell by cell, and the published odds."""

from collections import Counter
from itertools import product

import pytest

from siege.battle.combat import verdicts
from siege.battle.events import Outcome, Result
from siege.battle.odds import chances
from siege.battle.outcomes import Blow, compare, outcome
from siege.battle.troops import TROOPS, Arm
from tests.staging import DEFENDER, HERE, THERE, patch, stage, storming

rule = pytest.mark.rule

# Against foot and mounted; good, bad and road moves; base depths.
FIGURES = {
    "El": (4, 5, 300, 200, 400, {"El": 160}),
    "Kn": (3, 4, 300, 200, 400, {"3Kn": 120, "4Kn": 120, "HCh": 160}),
    "Cv": (3, 3, 400, 200, 400, {"3Cv": 120, "LCh": 160}),
    "LH": (2, 2, 500, 200, 500, {"2LH": 120, "2Cm": 120}),
    "SCh": (4, 4, 400, 200, 400, {"SCh": 160}),
    "Cm": (2, 4, 400, 200, 400, {"3Cm": 120}),
    "Bd": (5, 3, 200, 200, 400, {"4Bd": 60, "3Bd": 80}),
    "Sp": (4, 4, 200, 200, 400, {"4Sp": 60, "3Sp": 80}),
    "Pk": (3, 4, 200, 200, 400, {"4Pk": 60}),
    "Ax": (3, 2, 300, 300, 400, {"3Ax": 80, "4Ax": 80}),
    "Bw": (2, 4, 200, 200, 400, {"3Bw": 80, "4Bw": 80}),
    "Ps": (2, 2, 300, 300, 400, {"2Ps": 80}),
    "Wb": (3, 2, 200, 200, 400, {"4Wb": 60, "3Wb": 80, "5Wb": 120}),
    "Hd": (3, 2, 200, 200, 400, {"7Hd": 120}),
    "Art": (2, 2, 200, 0, 400, {"Art": 160}),
}
MOUNTED = "El Kn Cv LH SCh Cm"
ANY = " ".join(FIGURES)
CODE = {arm: next(iter(row[5])) for arm, row in FIGURES.items()}

# For each loser: its usual outcome, then another and the winners that cause it in good going and in bad.
# "Art!" and "Bw!" are those types shooting.
ALL = f"{ANY} Art! Bw!"
BEATEN = {
    "El": ("recoils", "destroyed", "Ps Ax LH Art!", "Ps Ax LH Art!"),
    "Kn": ("recoils", "destroyed", "El SCh LH", ALL),
    "Cv": ("recoils", "flees", "SCh", ALL),
    "Cm": ("recoils", "flees", "SCh", ALL),
    "LH": ("recoils", "flees", "SCh Art!", ALL),
    "SCh": ("destroyed", "destroyed", "", ""),
    "Bd": ("recoils", "destroyed", "Kn SCh Wb", "Wb"),
    "Sp": ("recoils", "destroyed", "El Kn LH SCh Wb", "Wb"),
    "Pk": ("recoils", "destroyed", "El Kn LH SCh Wb", "Wb"),
    "Ax": ("recoils", "destroyed", "Kn", ""),
    "Bw": ("recoils", "destroyed", MOUNTED, MOUNTED),
    "Ps": ("recoils", "destroyed", "Kn Cv Cm", ""),
    "Wb": ("recoils", "destroyed", "El Kn SCh", ""),
    "Hd": ("nothing", "destroyed", "El Kn SCh Wb Art! Bw!", "Wb Art! Bw!"),
    "Art": ("destroyed", "recoils", "Art! Bw!", "Art! Bw!"),
}
DOUBLED = dict.fromkeys(FIGURES, ("destroyed", "recoils", "Art", "Art")) | {
    "Cv": ("destroyed", "flees", "Pk Sp Hd Art", "Art"),
    "LH": ("flees", "destroyed", f"{MOUNTED} Art! Bw Bw! Ps", ALL),
    "SCh": ("destroyed", "destroyed", "", ""),
    "Ps": ("flees", "destroyed", "Kn Cv Cm LH Bw Bw! Ax Ps", "Bw Bw! Ax Ps"),
    "Art": ("destroyed", "destroyed", "", ""),
}
TABLE = {Result.BEATEN: BEATEN, Result.DOUBLED: DOUBLED}


def cell(result, loser, winner, bad_going):
    usual, other, in_good, in_bad = TABLE[result][loser]
    return Outcome(other if winner in (in_bad if bad_going else in_good).split() else usual)


@rule("factor", "move-distance")
def test_every_troop_type_has_the_figures_of_edition_2_2():
    assert sorted(TROOPS) == sorted(code for row in FIGURES.values() for code in row[5])
    for arm, (*figures, depths) in FIGURES.items():
        for code, depth in depths.items():
            troop = TROOPS[code]
            assert (troop.arm, troop.depth, troop.mounted) == (arm, depth, arm in MOUNTED.split())
            assert [
                troop.against.foot,
                troop.against.mounted,
                troop.move.good,
                troop.move.bad,
                troop.move.road,
            ] == figures


@rule("factor")
@pytest.mark.parametrize("arm", FIGURES)
def test_the_factor_is_the_one_against_the_opponents_kind(arm):
    assert stage({HERE: CODE[arm]}, {THERE: "4Ax"}).factors(HERE)[0] == FIGURES[arm][0]
    assert stage({HERE: CODE[arm]}, {THERE: "3Cv"}).factors(HERE)[0] == FIGURES[arm][1]


@rule("outcomes")
@pytest.mark.parametrize("loser", FIGURES)
def test_every_cell_of_the_outcome_table(loser):
    for result, winner, bad_going in product(TABLE, ALL.split(), (False, True)):
        arm = Arm(winner.rstrip("!"))
        blow = Blow(arm, arm in MOUNTED.split(), winner.endswith("!"), bad_going)
        assert outcome(Arm(loser), result, blow) is cell(result, loser, winner, bad_going), (result, winner, bad_going)


@rule("outcomes")
@pytest.mark.parametrize("loser", FIGURES)
def test_a_real_close_combat_reads_the_going_of_the_loser(loser):
    under_the_loser, under_the_winner = patch("rough", 800, 1300, 1200, 1500), patch("rough", 800, 1500, 1200, 1700)
    for winner, rough in product(FIGURES, (under_the_loser, under_the_winner)):
        scene = stage({HERE: CODE[loser]}, {THERE: CODE[winner]}, terrain=[rough])
        for result in TABLE:
            found = verdicts(scene.position, scene.combats()[0], result)
            assert found == (cell(result, loser, winner, rough is under_the_loser), Outcome.NOTHING), (result, winner)


@rule("outcomes")
def test_a_total_is_doubled_at_half_the_other_or_less():
    assert [compare(total, 8) for total in (-1, 4, 5, 7, 8, 9, 15, 16)] == [
        *["doubled"] * 2, *["beaten"] * 2, "equal", *["beats"] * 2, "doubles",
    ]  # fmt: skip
    assert (compare(3, 7), compare(4, 7)) == (Result.DOUBLED, Result.BEATEN)


@rule("outcomes")
@pytest.mark.parametrize("arm", FIGURES)
def test_equal_totals_destroy_only_scythed_chariots(arm):
    scene = stage({HERE: CODE[arm]}, {THERE: "4Sp"}).draw(HERE)
    assert scene.destroyed(HERE) if arm == "SCh" else scene.stands(HERE, HERE)
    assert scene.stands(THERE, THERE)


@rule("outcomes")
def test_knights_die_to_bows_only_in_the_bound_in_which_they_charge_them():
    start = HERE.go(-250)
    assert stage({start: "3Kn"}, {THERE: "4Bw"}).move(start, HERE).beat(start).destroyed(start)
    assert stage({HERE: "3Kn"}, {THERE: "4Bw"}).beat(HERE).stands(HERE, HERE.go(-120))
    bows = THERE.go(-100)
    assert not stage({HERE: "3Kn"}, {bows: "4Bw"}, side=DEFENDER).move(bows, THERE).beat(HERE).destroyed(HERE)
    assert not stage({start: "3Kn"}, {THERE: "4Bw"}).move(start, HERE.go(-100)).beat(start).destroyed(start)


@rule("outcomes")
@pytest.mark.parametrize(("post", "kills"), [("wall 2", True), ("gate 1", False), ("capitoline", False)])
def test_warband_kill_on_a_bare_win_from_a_wall_but_not_from_a_gate_or_bastion(post, kills):
    blades = storming(post)
    assert stage({blades: "4Bd"}, {post: "4Wb"}).beat(blades).destroyed(blades) is kills


@rule("outcomes")
def test_the_published_odds():
    published = [(15, 6, 15), (21, 5, 10), (26, 4, 6), (30, 3, 3), (33, 2, 1), (35, 1, 0), (36, 0, 0)]
    for (lead, row), factor in product(enumerate(published), range(-2, 8)):
        rolls = Counter(dict(chances(factor + lead, factor)))
        assert (rolls["doubles"] + rolls["beats"], rolls["equal"], rolls["beaten"] + rolls["doubled"]) == row
