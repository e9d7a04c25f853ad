"""Questions about one fight: its factors, what comes of its dice, and who follows up."""

from itertools import product
from random import Random
from typing import NamedTuple

from siege.battle.combat import resolve
from siege.battle.engagement import close_combats
from siege.battle.events import How, Lost, Moved, Outcome, Result, Sum
from siege.battle.forces import People, Side
from siege.battle.odds import grid
from siege.battle.outcomes import Blow, outcome
from siege.battle.position import Approach, Position
from siege.battle.posts import approach_of, is_open_gate
from siege.battle.state import Fight
from siege.battle.sums import sums
from siege.battle.troops import Troop
from siege.game.dice import FACES
from siege.lessons.bouts import Bout, face_to_face, hemmed_in
from siege.lessons.questions import Note, Question, among, card
from siege.lessons.staging import Array, stage
from siege.table.shapes import Point
from siege.words.fights import is_beaten_off, outcome_words
from siege.words.phrases import signed
from siege.works.posts import Kind

COLOURS = {Side.ATTACKER: "Red", Side.DEFENDER: "Blue"}

_PEOPLES = {People.ROMAN: "Roman", People.ITALIAN: "Italian", People.FOREIGN: "foreign"}
_LED = " (the general's element)"
_LOOK = " Mind what stands beside and behind them."
_IN_THE_OPEN = ("general", "overlap", "rear-support", "psiloi-support")
_AT_A_POST = ("general", "post-modifier", "open-gate", "wall-faces-out", "captured-posts", "no-support-across")
_UNMANNED = ("general", "post-modifier", "empty-post", "denizens")


class _Shown(NamedTuple):
    """A staged fight. Each pair is the fight's element and then its opponent."""

    position: Position
    fight: Fight
    sums: tuple[Sum, Sum]
    colours: tuple[str, str]
    troops: tuple[Troop, Troop | None]
    facts: str

    @property
    def labels(self) -> tuple[tuple[Point, str], ...]:
        position, fight = self.position, self.fight
        fighters = [position.elements[number] for number in (fight.element, fight.opponent) if number is not None]
        found = [(position.centre(e), f"{COLOURS[e.side]} {e.troop.name}{', general' * e.general}") for e in fighters]
        if fight.opponent is None and fight.post is not None:
            found.append((position.posts[fight.post].centre, "No garrison"))
        return tuple(found)


def _show(array: Array) -> _Shown:
    position = stage(array).battle.position
    fight = close_combats(position, array.side, ())[0]
    element = position.elements[fight.element]
    opponent = None if fight.opponent is None else position.elements[fight.opponent]
    colours = COLOURS[element.side], COLOURS[element.side.enemy]
    mine = f"{colours[0]} {element.troop.name}{_LED * element.general}"
    theirs = opponent and f"{colours[1].lower()} {opponent.troop.name}{_LED * opponent.general}"
    if fight.post is None:
        facts = f"{mine} fight {theirs}."
    else:
        kind, approach = position.posts[fight.post].kind, approach_of(position, element)
        post = f"a {kind}" if kind is not Kind.GATE else "an open gate" if is_open_gate(position, fight.post) else ""
        way = "from the next post along" if approach is Approach.ALONG else f"from {approach}"
        held = f"It is held by {theirs}." if theirs else f"It has no garrison. Red's army is {_PEOPLES[array.people]}."
        facts = f"{mine} attack {post or 'a shut gate'} {way}. {held}"
    troops = element.troop, opponent.troop if opponent else None
    return _Shown(position, fight, sums(position, fight), colours, troops, facts)


def _factors_card(shown: _Shown) -> tuple[Note, ...]:
    return tuple(
        Note(
            f"{troop.name.capitalize()} ({troop.code}, {'mounted' if troop.mounted else 'foot'}):"
            f" {troop.against.foot} against foot, {troop.against.mounted} against mounted.",
            "factor",
        )
        for troop in dict.fromkeys(filter(None, shown.troops))
    )


def factors(bout: Bout, chance: Random) -> Question:
    array = bout(chance)
    shown = _show(array)
    (mine, theirs), (one, other) = (total.factor for total in shown.sums), shown.colours

    def pair(a: int, b: int) -> str:
        return f"{one} {a}, {other.lower()} {b}".replace("-", "−")

    # One slip on each side makes a square of four answers, with nothing to mark out the right corner.
    slips = [
        chance.choice([-line.value for line in total.modifiers[1:]] + [1, 2] + [-1] * (total.factor > 1))
        for total in shown.sums
    ]
    options = [pair(mine + a, theirs + b) for a, b in product((0, slips[0]), (0, slips[1]))]
    working = []
    for colour, total in zip(shown.colours, shown.sums, strict=True):
        working.append(Note(f"**{colour}: {total.factor}**"))
        working += [Note(f"{signed(line.value)} {line.label}", line.rule) for line in total.modifiers]
    rules = _IN_THE_OPEN if shown.fight.post is None else _UNMANNED if shown.fight.opponent is None else _AT_A_POST
    return Question(
        shown.position,
        shown.facts + _LOOK * (shown.fight.post is None),
        "What does each side add to its die, in all?",
        among(chance, options[0], options),
        options[0],
        (*working, *_withheld(shown), *_idle_ranks(array, shown)),
        (*_factors_card(shown), *card(*rules)),
        shown.labels,
    )


def _withheld(shown: _Shown) -> tuple[Note, ...]:
    """Why a garrison has nothing for its post, when the engine has given it nothing."""
    position, fight, garrison = shown.position, shown.fight, shown.troops[1]
    if (
        fight.post is None
        or not garrison
        or any(m.rule in ("post-modifier", "open-gate") for m in shown.sums[1].modifiers)
    ):
        return ()
    captured = position.holds[fight.post].side is Side.ATTACKER
    return card("post-modifier" if garrison.mounted else "captured-posts" if captured else "wall-faces-out")


def _idle_ranks(array: Array, shown: _Shown) -> tuple[Note, ...]:
    """Why a second rank adds nothing, when the engine has given nothing for it."""
    rules = []
    for colour, total in zip(shown.colours, shown.sums, strict=True):
        if behind := (array.attacker | array.defender).get(f"behind {colour.lower()}"):
            rule = "psiloi-support" if behind.troop == "2Ps" else "rear-support"
            if all(line.rule != rule for line in total.modifiers):
                rules.append(rule if shown.fight.post is None else "no-support-across")
    return card(*dict.fromkeys(rules))


def _outcomes_card(shown: _Shown) -> tuple[Note, ...]:
    """The two rows of the table of outcomes that apply, as they would be in the open."""
    notes = []
    for colour, own, enemy in zip(shown.colours, shown.troops, shown.troops[::-1], strict=True):
        assert own and enemy
        blow = Blow(enemy.arm, enemy.mounted)
        beaten, doubled = (outcome(own.arm, result, blow) for result in (Result.BEATEN, Result.DOUBLED))
        words = f"{colour} {own.name} against {enemy.name}. Beaten: {beaten}. Doubled: {doubled}."
        notes.append(Note(words, "outcomes"))
    return tuple(notes)


def _throw(chance: Random, shown: _Shown, wanted: tuple[Result, ...]) -> tuple[Result, str, Note] | None:
    """Dice that give one of those results: the result, the totals as a question states them, and their working."""
    results, (one, other) = grid(shown.sums[0].factor, shown.sums[1].factor), shown.colours
    result = chance.choice(wanted)
    throws = [dice for dice in product(FACES, FACES) if results[dice[0] - 1][dice[1] - 1] is result]
    if not throws:
        return None
    mine, theirs = (total.factor + die for total, die in zip(shown.sums, chance.choice(throws), strict=True))
    loser = other if mine > theirs else one
    how = "doubled" if result in (Result.DOUBLES, Result.DOUBLED) else "beaten, but not doubled"
    told = "Equal totals do nothing." if mine == theirs else f"{mine} against {theirs}: {loser.lower()} is {how}."
    return (
        result,
        f"The totals: {one.lower()} **{mine}**, {other.lower()} **{theirs}**.",
        Note(told, "outcomes"),
    )


def outcomes(bout: Bout, chance: Random) -> Question | None:
    shown = _show(bout(chance))
    position, fight = shown.position, shown.fight
    thrown = _throw(chance, shown, (Result.BEATS, Result.BEATS, *Result) if bout is not hemmed_in else (Result.BEATS,))
    # Warband behind walls lose their rush, which no lesson tells.
    sheltered = [e for e in position.garrisons.values() if position.posts[e.post or 0].kind is not Kind.WALL]
    if not thrown or any(element.code == "3Wb" for element in sheltered):
        return None
    result, totals, comparison = thrown
    aftermath = resolve(position, fight, result)

    def words(who: int, fate: Outcome) -> str:
        if who == 0 and is_beaten_off(position, fight, fate):
            return f"{shown.colours[0]} is beaten off"
        down = who == 1 and fight.post is not None and fate is not Outcome.DESTROYED
        return f"{shown.colours[who]} {'is driven down' if down else outcome_words(fate)}"

    suffered = [(who, fate) for who, fate in enumerate(aftermath.outcomes) if fate is not Outcome.NOTHING]
    loser = suffered[0][0] if suffered else chance.randrange(2)
    answer = words(*suffered[0]) if suffered else "Nothing happens"
    rivals = [words(loser, Outcome.RECOILS), words(loser, Outcome.DESTROYED), "Nothing happens"]
    rivals.append(words(1 - loser, Outcome.RECOILS))
    rules = ("recoil",) if fight.post is None else ("garrison-stands", "driven-down", "along-the-wall")
    causes = [event.rule for event in aftermath.draft.events if isinstance(event, Lost) and event.rule != "outcomes"]
    why = card("garrison-stands" if "garrison-stands" in causes else "recoil") if causes else ()
    if answer.endswith(("driven down", "beaten off")):
        why = card("driven-down" if loser else "along-the-wall")
    row = _outcomes_card(shown)[loser : loser + 1] if suffered else ()
    return Question(
        position,
        f"{shown.facts}{_LOOK * (fight.post is None)}\n\n{totals}",
        "What happens?",
        among(chance, answer, rivals),
        answer,
        (comparison, *row, *why),
        (*card("outcomes"), *_outcomes_card(shown), *card(*rules)),
        shown.labels,
    )


def following(chance: Random) -> Question | None:
    inside = chance.random() < 0.5
    red, blue = face_to_face(chance, chance.randrange(700, 1000), 300 if inside else 1000)
    shown = _show(Array(attacker=red, defender=blue))
    if not (thrown := _throw(chance, shown, (Result.BEATS, Result.BEATEN))):
        return None
    events = resolve(shown.position, shown.fight, thrown[0]).draft.events
    follows = any(isinstance(event, Moved) and event.how is How.FOLLOWS_UP for event in events)
    options = "Yes, it must", "No, it stays where it is"
    return Question(
        shown.position,
        f"{shown.facts} They are {'inside' if inside else 'outside'} the city.\n\n{thrown[1]}",
        "Does the winner follow up?",
        options,
        options[not follows],
        (thrown[2], *card("street-fighting" if inside else "follow-up")),
        card("follow-up", "street-fighting"),
        shown.labels,
    )
