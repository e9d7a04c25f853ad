from typing import get_args

import pytest
from msgspec.structs import replace

from siege.battle import events
from siege.battle.actions import CallOff, HandOver
from siege.battle.events import How, Outcome, Result, Sum
from siege.battle.forces import Fate, Side
from siege.battle.position import Hold
from siege.battle.state import Aiming, Choosing, Ending, Exerting, Fight, Following, Ordering, Swapping
from siege.files.scenarios import read_scenario
from siege.game.terms import Modifier
from siege.simulate.luck import Luck
from siege.table.bases import Pose
from siege.words.banner import heading, prompt
from siege.words.ending import losses_line, luck_line, report, verdict
from siege.words.fights import outcomes_line, sum_lines
from siege.words.log import sentence
from siege.words.names import element_name
from siege.words.story import sentences
from tests.played import played

ROME = read_scenario("rome").battle()
BLADES, GARRISON = (
    next(e.id for e in ROME.position.elements if e.side is side and e.code == "4Bd" and not e.general) for side in Side
)
GATE, CAMP = ROME.position.gates[0], len(ROME.position.posts) - 1
GATE_NAME = ROME.position.posts[GATE].name
HERE = Pose(1200 + 1500j, -1j)
FIVE, EIGHT = Sum((Modifier(5, "factor", "blades"),)), Sum((Modifier(8, "factor", "blades in a gate"),))
AT_THE_GATE = Fight(BLADES, GARRISON, GATE)

SENTENCES = [
    (events.Deployed(Side.DEFENDER), "The defender has deployed."),
    (events.BoundBegan(2, Side.ATTACKER), f"Bound 2 of {ROME.options.nightfall}: Marian Romans."),
    (events.PipsRolled(Side.ATTACKER, (1,)), "The attacker rolls 1 PIP."),
    (
        events.Ordered((GARRISON,), (Modifier(1, "pips", "a move"), Modifier(1, "through-the-gate", "a shut gate"))),
        "The defender spends 2 PIPs on one element, including 1 for a shut gate.",
    ),
    (
        events.Moved(GARRISON, How.RECOILS, HERE, HERE, gate=GATE),
        f"The defender's Blades 1 recoils through {GATE_NAME}.",
    ),
    (events.Moved(BLADES, How.STORMS_IN, HERE, GATE), f"The attacker's Blades 1 storms into {GATE_NAME}."),
    (events.Held((1, 2)), "The attacker spends 1 PIP to hold a group of 2 in place."),
    (events.Demoralised(Side.DEFENDER, 1), "Command 2 of the defender is demoralised."),
    (events.Attacked(BLADES, GATE), f"The attacker's Blades 1 begins to storm {GATE_NAME}."),
    (
        events.Fought(AT_THE_GATE, (FIVE, EIGHT), (1, 4), Result.DOUBLED, (Outcome.DESTROYED, Outcome.NOTHING)),
        f"The attacker's Blades 1 attacks the defender's Blades 1 at {GATE_NAME}: 5 + 1 = 6 against 8 + 4 = 12."
        " The defender wins by a double.",
    ),
    (events.Lost(0, HERE, Fate.FLED, "flight"), "The attacker's general flees off the table."),
    (events.CiviliansLost(CAMP, True), "The camp followers of the attacker's camp surrender."),
    (events.Captured(GATE, Side.ATTACKER), f"The attacker takes {GATE_NAME}, and the gate stands open."),
    (events.Captured(CAMP, Side.ATTACKER), "The attacker retakes the attacker's camp."),
    (events.Ended(Ending.WORKS_TAKEN), "The assault succeeds: every bastion and gate is taken."),
    (events.Umpired(HandOver(GATE, Side.DEFENDER, taken=True)), f"The umpire opens {GATE_NAME}."),
]


@pytest.mark.parametrize(("event", "words"), SENTENCES)
def test_an_event_has_its_sentence(event, words):
    assert sentence(ROME, event) == words


def test_no_kind_of_event_move_or_ending_lacks_words():
    assert {type(event) for event, _ in SENTENCES} == set(get_args(events.Event))
    assert len({sentence(ROME, events.Moved(0, how, HERE, HERE)) for how in How}) == len(How)
    assert len({verdict(ending) for ending in Ending}) == len(Ending)


@pytest.mark.parametrize("gauls", [False, True])
def test_a_whole_game_reads_as_sentences(gauls):
    history = played(gauls=gauls)
    lines = sentences(history) + [prompt(step.state) for step in history.steps]
    assert all(line[0] == line[0].upper() and line[-1] in ".?" and "None" not in line for line in lines)


def test_no_two_elements_share_a_name():
    assert len({element_name(ROME.position, id) for id in range(24)}) == 24


def test_lone_troops_are_numbered_too_so_that_their_name_is_singular():
    psiloi = next(element.id for element in ROME.position.elements if element.code == "2Ps")
    assert (
        sentence(ROME, events.Lost(psiloi, HERE, Fate.DESTROYED, "outcomes")) == "The attacker's Psiloi 1 is destroyed."
    )


def test_a_sums_lines_add_up():
    total = Sum((Modifier(5, "factor", "blades"), Modifier(-1, "overlap", "overlapped")))
    assert sum_lines(total, die=3) == ["+5 blades", "−1 overlapped", "+3 on the die", "= 7"]


def test_outcomes_at_a_post_are_put_in_the_posts_terms():
    position, cleared = ROME.position, (Outcome.NOTHING, Outcome.DESTROYED)
    assert outcomes_line(position, Fight(BLADES, None, GATE), cleared) == "The empty gate is taken."
    assert outcomes_line(position, Fight(BLADES, None, CAMP), cleared) == "The camp followers are overcome."
    assert outcomes_line(position, AT_THE_GATE, (Outcome.NOTHING, Outcome.RECOILS)).endswith("is driven down.")
    along = position.with_elements(replace(position.elements[BLADES], place=GATE + 1))
    assert outcomes_line(along, AT_THE_GATE, (Outcome.RECOILS, Outcome.NOTHING)).endswith("is beaten off.")


@pytest.mark.parametrize(
    ("waiting", "words"),
    [
        (Ordering(Side.DEFENDER), "No PIPs left."),
        (Swapping(Side.DEFENDER, 2), "swap 2 pairs"),
        (Exerting(Side.DEFENDER, (1, 2)), "commander in chief"),
        (Aiming(Side.ATTACKER, (AT_THE_GATE,)), "Blades 1 must shoot."),
        (Choosing(Side.ATTACKER, (AT_THE_GATE,) * 2), "which of 2 fights"),
        (Following(Side.ATTACKER, BLADES, GARRISON, GATE), "Does the attacker's Blades 1 follow?"),
    ],
)
def test_each_decision_has_its_prompt(waiting, words):
    assert words in prompt(replace(ROME, waiting=waiting))


def test_the_banner_says_who_deploys():
    assert heading(ROME) == "Deployment: Catiline's revolutionaries (defender)"


def test_the_two_for_a_lost_gate_are_set_apart():
    position = ROME.position.with_hold(GATE, Hold(Side.ATTACKER, taken=True))
    battle = replace(ROME, position=position.with_elements(replace(position.elements[GARRISON], fate=Fate.DESTROYED)))
    assert losses_line(battle, Side.DEFENDER) == "Lost 3 of 4: 1 element and 2 for lost posts"
    assert losses_line(battle, Side.ATTACKER) == "Lost 0 of 4"
    fallen = [replace(element, fate=Fate.DESTROYED) for element in position.command(Side.DEFENDER, 0)[-3:]]
    assert losses_line(replace(ROME, position=position.with_elements(*fallen)), Side.DEFENDER).startswith(
        "Lost 5, limit 4:"
    )


def test_the_report_says_who_holds_rome_and_why():
    history = played(steps=next(n for n, step in enumerate(played().steps, 1) if step.state.bound.pips))
    history.play(CallOff())
    found = report(history)
    assert (found.headline, found.why) == ("Rome holds", "The attacker called off the attack in bound 1.")
    assert "Catiline's revolutionaries" in found.holder
    assert found.sides[1].losses == "Lost nothing, against a breaking point of 4."
    assert "PIPs against 3.5" in found.sides[0].luck


def test_luck_is_set_against_the_odds():
    assert luck_line(Luck(fights=20, won=4, expected=9.5, pip_dice=8, pips=20, swing=-2.5)) == (
        "Very unlucky: won 4 of 20 combat rolls where the odds gave 9.5, and averaged 2.5 PIPs against 3.5."
    )
