"""The odds calculator: any fight, staged on the real table, and the pursuit."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from msgspec.structs import replace
from pygame import SRCALPHA, Rect, Surface

from siege.battle.forces import Side
from siege.battle.odds import ROLLS, odds
from siege.battle.position import Approach, Position
from siege.battle.state import Fight
from siege.battle.trial import MOVED, Stronghold, Trial, Vacancy, stage
from siege.battle.troops import SPELLINGS
from siege.draw import marks
from siege.draw.camera import Camera
from siege.draw.fonts import Weight, lettering
from siege.draw.palette import INK, LIVERY, PAPER
from siege.draw.scene import Scene
from siege.game.dice import FACES
from siege.game.terms import Refusal
from siege.reference.tables import USUAL
from siege.rome.pursuit import Pursuit
from siege.ui.combat_panel import combat_panel
from siege.ui.dialogs import Dialog
from siege.ui.exporting import QuickReference
from siege.ui.kit import Kit, plain, rule_link, tinted
from siege.ui.theme import ALARM, WELL
from siege.ui.window import Key, Window
from siege.words.round import pursuit_sums

FORM, PANEL, ROW = 370, 340, 37

_TROOPS: Mapping[Any, str] = {troop: f"{troop.name.capitalize()} ({troop.arm})" for troop in USUAL}
_BEHIND: Mapping[Any, str] = {None: "Nobody", **_TROOPS}
_GARRISONS: Mapping[Any, str] = {**_TROOPS, Vacancy.EMPTY: "Nobody", Vacancy.DENIZENS: "Denizens, or camp followers"}
_POSTS = {
    None: "In the open",
    Stronghold.WALL: "On a wall",
    Stronghold.GATE: "In a shut gate",
    Stronghold.OPEN_GATE: "In an open gate",
    Stronghold.BASTION: "In a bastion",
    Stronghold.CAMP: "In a camp",
}
_APPROACHES = {Approach.OUTSIDE: "Outside", Approach.INSIDE: "Inside", Approach.ALONG: "The wall"}
_YES_OR_NO = {False: "No", True: "Yes"}
_HORSE = {count: str(count) for count in range(25)}

Field = tuple[str, str, Mapping[Any, str]]
"""Its label, its name in the trial or the pursuit, and what it may be."""


@lru_cache(maxsize=1)
def _scene() -> Scene:
    return Scene()


def _picture(position: Position, fight: Fight, size: tuple[int, int], lettering_scale: float) -> Surface:
    own = position.centre(position.elements[fight.element])
    other = position.centre(position.elements[1]) if fight.post is None else position.posts[fight.post].centre
    surface, scene = Surface(size, depth=32), _scene()
    scene.size = lettering_scale
    camera = Camera(position.ground.table, surface.get_rect(), (own + other) / 2, size[0] / 660).clamped()
    scene.draw_ground(surface, camera, position)
    while not scene.sharp:
        scene.draw_ground(surface, camera, position)
    scene.draw_elements(surface, camera, position)
    return surface


def _grid(pursuit: Pursuit, cell: int) -> Surface:
    surface = Surface((7 * cell, 7 * cell), SRCALPHA)
    attacker, defender = LIVERY.values()
    for die, row in zip(FACES, pursuit.grid, strict=True):
        surface.blit(marks.die_face(die, cell * 3 // 4, attacker.badge, attacker.letters), (0, (die + 0.12) * cell))
        surface.blit(marks.die_face(die, cell * 3 // 4, defender.badge, defender.letters), ((die + 0.12) * cell, 0))
        for other, falls in zip(FACES, row, strict=True):
            box = Rect(other * cell + 2, die * cell + 2, cell - 4, cell - 4)
            surface.fill(attacker.main if falls else defender.base, box)
            totals = "{:g} v {:g}".format(*pursuit.totals((die, other)))
            for words, weight, at in (("Falls" if falls else "Holds", Weight.BOLD, -1), (totals, Weight.REGULAR, 1)):
                sprite = lettering(words, cell // 5, PAPER if falls else INK, weight)
                surface.blit(sprite, sprite.get_rect(center=(box.centerx, box.centery + at * cell // 7)))
    return surface


class Calculator(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.trial = Trial(SPELLINGS["bd"], SPELLINGS["bd"], Stronghold.WALL)
        self.pursuit = Pursuit(2, 2)
        self.pursuing = False

    def shortcuts(self) -> Sequence[Key]:
        return (
            Key("Tab", "A fight, or the pursuit", lambda: self._turn(not self.pursuing)),
            Key("Ctrl+P", "Write the quick reference, to print", self._print),
            *super().shortcuts(),
        )

    def _turn(self, pursuing: bool) -> None:
        self.pursuing = pursuing
        self.window.rebuild()

    def _print(self) -> None:
        self.window.open(QuickReference(self.window))

    def _set(self, name: str, value: object) -> None:
        if self.pursuing:
            self.pursuit = replace(self.pursuit, **{name: value})
        else:
            trial = replace(self.trial, **{name: value})
            stranded = trial.post is None and isinstance(trial.opponent, Vacancy)
            self.trial = replace(trial, opponent=trial.element) if stranded else trial
        self.window.rebuild()

    def build(self, kit: Kit) -> None:
        body = self.frame(kit, "Odds", 1240, 680)
        for number, text in enumerate(("A fight", "The pursuit")):
            press, lit = partial(self._turn, bool(number)), self.pursuing == number
            kit.button((body.x + 110 + 130 * number, body.y - 48, 124, 32), text, press, lit=lit)
        rest = Rect(body.x + FORM + 24, body.y, body.w - FORM - 24, body.h)
        if self.pursuing:
            self._show_pursuit(kit, body, rest)
        else:
            self._form(kit, body, self.trial, self._fields())
            self._show_fight(kit, rest)
        self.buttons(kit, body, {"Close": self.window.close})
        kit.button((body.x, body.bottom + 16, 240, 36), "Quick reference (PDF)…", self._print)

    def _fields(self) -> dict[str, list[Field]]:
        at_a_post = self.trial.post is not None
        own: list[Field] = [
            ("Troops", "element", _TROOPS),
            ("With its general", "general", _YES_OR_NO),
            ("Behind it", "support", _BEHIND),
            ("Attacks from", "approach", _APPROACHES)
            if at_a_post
            else ("Overlaps", "overlaps", {0: "None", 1: "One flank", 2: "Both"}),
        ]
        theirs: list[Field] = [
            ("Stands", "post", _POSTS),
            ("Troops", "opponent", _GARRISONS if at_a_post else _TROOPS),
            ("Side", "held_by", {side: f"The {side}'s" for side in Side}),
        ]
        if not isinstance(self.trial.opponent, Vacancy):
            theirs.append(("With its general", "opponent_general", _YES_OR_NO))
        if not at_a_post:
            theirs.append(("Behind it", "opponent_support", _BEHIND))
        return {"The element that attacks": own, "Its opponent": theirs}

    def _form(self, kit: Kit, body: Rect, values: object, groups: Mapping[str, Sequence[Field]]) -> None:
        y = body.y
        for title, fields in groups.items():
            kit.label((body.x, y, FORM, 28), title, "heading")
            for row, (words, name, options) in enumerate(fields):
                top = y + 32 + ROW * row
                kit.label((body.x, top, 120, 31), words)
                self._field(kit, Rect(body.x + 120, top, FORM - 120, 31), name, options, getattr(values, name))
            y += 48 + ROW * len(fields)

    def _field(self, kit: Kit, box: Rect, name: str, options: Mapping[Any, str], chosen: object) -> None:
        """A few options are all on show, to take one click."""
        if len(options) > 3:
            kit.choice(box, options, chosen, partial(self._set, name))
            return
        width = (box.w + 4) / len(options)
        for number, (value, words) in enumerate(options.items()):
            place = box.x + round(width * number), box.y, round(width) - 4, box.h
            kit.button(place, words, partial(self._set, name, value), lit=value == chosen)

    def _show_fight(self, kit: Kit, box: Rect) -> None:
        staged, view = stage(self.trial), Rect(box.x, box.y, box.w - PANEL - 20, box.h - 64)
        if isinstance(staged, Refusal):
            kit.plate(box, WELL, None)
            words = f"{tinted('<b>Not allowed</b>', ALARM)}<br>{plain(staged.message)}<br><br>{rule_link(staged.rule)}"
            kit.text(box.inflate(-60, -60), words, "prose")
            return
        kit.image(view, _picture(*staged, kit.pixels(view).size, kit.text_scale))
        note = "The first round of the fight, with clear ground behind both. Click a line of either sum for its rule."
        kit.text((view.x, view.bottom + 10, view.w, 50), note)
        combat_panel(kit, Rect(box.right - PANEL, box.y, PANEL, box.h), *staged, odds(*staged, MOVED), None)

    def _show_pursuit(self, kit: Kit, body: Rect, box: Rect) -> None:
        pursuit = self.pursuit
        fields: dict[str, list[Field]] = {
            "Cavalry and light horse left": [("Attacker", "attacker", _HORSE), ("Defender", "defender", _HORSE)],
            "The defender": [("Was routed", "routed", _YES_OR_NO)],
        }
        self._form(kit, body, pursuit, fields)
        mine, theirs = pursuit_sums(pursuit)
        working = (
            f"<b>Attacker:</b> a die + {mine}.<br><br><b>Defender:</b> a die + {theirs}.<br><br>"
            f"{rule_link('pursuit', 'Double or more')} takes the city. A defender that lost a third of its elements is"
            f" {rule_link('pursuit-routed', 'routed')}; in a big battle, one with half destroyed or demoralised."
        )
        kit.text((body.x, body.y + 220, FORM, 260), working, "prose")
        kit.plate(box, WELL, None)
        verdict = f"Rome falls on {pursuit.falls} of {ROLLS} rolls: {pursuit.falls / ROLLS:.0%}"
        kit.label((box.x + 24, box.y + 8, box.w - 48, 44), verdict, "title")
        kit.image((box.x, box.y + 56, box.w, box.h - 66), _grid(pursuit, kit.px(66)))
