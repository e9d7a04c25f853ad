"""The working of each step of the round. A line is a sentence and the id of its rule."""

from collections import Counter

from siege.battle.forces import Side
from siege.game.terms import Refusal
from siege.rome.actions import Despoil
from siege.rome.honours import honour
from siege.rome.play import apply
from siege.rome.pursuit import horse
from siege.rome.state import Fall, Plunder, Rome
from siege.words import ending
from siege.words.closing import HONOURS
from siege.words.phrases import capitalised, counted
from siege.words.round import verdict
from siege.works.ground import Ground

Lines = list[tuple[str, str]]


def ground_lines(ground: Ground) -> list[str]:
    kinds = Counter(str(piece.kind).replace("-", " ") for piece in ground.terrain)
    posts = Counter(str(post.kind).replace("wall", "wall section") for post in ground.works.posts)
    return [
        f"The defender has the {ground.works.base_edge} edge.",
        *(counted(count, kind) for kind, count in posts.items()),
        *(capitalised(kind) + f" × {count}" * (count > 1) for kind, count in kinds.items()),
        *([counted(len(ground.roads), "road")] if ground.roads else []),
    ]


def standing_of_the_siege(rome: Rome) -> str:
    left = rome.terms.rounds - rome.round
    time = f"It must hold out for this round and {left} more." if left else "This is the last round."
    grain = f" The grain has been cut off for {counted(rome.blockade, 'round')}." * bool(rome.blockade)
    return f"Rome stands, with {counted(len(rome.defender.units), 'defender')}.{grain}" + f" {time}" * (
        not rome.terms.open_ended
    )


def sortie_lines(rome: Rome, fight: bool) -> Lines:
    if not fight:
        hunger = [("If the blockade is kept up, each command gives up an element.", "starvation")]
        return [
            ("The attacker chooses again: to assault, to blockade, both or neither.", "attackers-choice"),
            *(hunger if rome.blockade else []),
            ("The defender wins if it still holds the city after the last round.", "holding-out"),
        ]
    mine, theirs = len(rome.defender.units), len(rome.attacker.units)
    horses = f"{horse(rome.attacker)} cavalry and light horse against {horse(rome.defender)}"
    return [
        (f"A new field battle, with {counted(mine, 'element')} against {theirs}.", "field-setup"),
        ("Win it, and the attacker is driven off.", "under-the-walls"),
        (f"Lose it, and the attacker pursues: as things stand, with {horses}.", "pursuit"),
    ]


def how_it_fell(rome: Rome) -> str:
    assert rome.ending
    return ending.why(rome.battle) if rome.battle and rome.ending is Fall.STORMED else verdict(rome.ending)


def plunder_lines(rome: Rome, plunder: Plunder) -> Lines:
    outcome = apply(rome, Despoil(plunder))
    assert not isinstance(outcome, Refusal)
    after, grade = outcome[0], honour(outcome[0])
    assert grade
    paid = [(f"The blockade has cost {-rome.prestige} prestige, and any triumph.", "blockade")]
    return [
        *(paid if rome.blockaded else []),
        (f"That makes {after.prestige} prestige in all: {HONOURS[grade]}.", "rome-falls"),
    ]


def aftermath_lines(rome: Rome) -> Lines:
    """For a battle that has just ended, and settled nothing."""
    assert rome.battle and rome.battle.ending
    lines = [("The dead stay dead, and those that fled the table come back.", "under-the-walls")]
    if not rome.battle.position.ground.is_field:
        return [*lines, ("The round ends. The defender regains every post, and shuts the gates.", "holding-out")]
    if rome.battle.ending.winner is Side.DEFENDER:
        return lines
    rout = "was routed, so its horse count half" if rome.routed else "was not routed, so its horse count in full"
    return [*lines, (f"Next comes the pursuit. The defender {rout}.", "pursuit-routed")]


def hunger_lines() -> Lines:
    return [
        ("Those who leave are not counted as losses, and the mob will never now rise.", "mob"),
        ("From a blockade's second round, each defending command gives up an element a round.", "starvation"),
    ]


def mob_lines(rome: Rome) -> Lines:
    return [
        (f"The defender now has {counted(len(rome.defender.units), 'element')}. This happens once a game.", "mob"),
        ("A later blockade would send them all home.", "blockade"),
    ]
