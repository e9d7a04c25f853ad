"""One side's column in the set-up: who plays it, its commands, and what is left of each."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from siege.ai.players import PLAYERS
from siege.battle.armies import ARMY_SIZE, ArmyList, Muster, tally
from siege.battle.forces import Element, Side
from siege.battle.troops import TROOPS
from siege.draw.palette import LIVERY
from siege.draw.scene import portrait
from siege.files.saves import HUMAN
from siege.files.scenario_setup import Scenario
from siege.files.scenarios import MOST_COMMANDS
from siege.rome.roster import Company
from siege.rome.state import Stage
from siege.ui.kit import Kit
from siege.ui.theme import WELL

MOST_ENGINES = 4

_COUNTS = {1: "One", 2: "Two", 3: "Three"}


def _option(codes: Sequence[str]) -> str:
    return f"{codes[0]} {TROOPS[codes[0]].name}" if len(codes) == 1 else tally(codes)


class ArmyColumn:
    """`adopt` is given the scenario as each choice changes it. `command` is the one that is shown."""

    def __init__(self, side: Side, player: str, adopt: Callable[[Scenario], object]) -> None:
        self.side, self.player, self.adopt = side, player, adopt
        self.command = 0

    def build(self, kit: Kit, box: Rect, scenario: Scenario) -> None:
        self.scenario, self.force = scenario, scenario.force(self.side)
        self.command = min(self.command, len(self.force.musters) - 1)
        muster = self.force.musters[self.command]
        kit.plate(box)
        kit.plate((box.x + 1, box.y + 1, box.w - 2, 5), LIVERY[self.side].main, None)
        x, y, field = box.x + 16, box.y + 10, Rect(box.x + 110, 0, box.w - 126, 28)
        kit.label((x, y, box.w - 32, 28), f"{self.side.title()}: {self.force.name}", "heading")
        for row, words in enumerate(("Played by", "Commands", "Army list", "Artillery"), 1):
            kit.label((x, y + 31 * row, 90, 28), words)
        players = {HUMAN: "A human", **{name: f"The computer: {name}" for name in PLAYERS}}
        kit.choice(field.move(0, y + 31), players, self.player, partial(setattr, self, "player"))
        self._commands(kit, field.move(0, y + 62))
        lists = {each: each.title for each in (*scenario.lists, muster.list)}
        kit.choice(field.move(0, y + 93), lists, muster.list, self._choose_list)
        counts = range(max(MOST_ENGINES, len(muster.exchanged)) + 1)
        engines = {count: f"Exchange {count} for artillery" if count else "None" for count in counts}
        kit.choice(field.move(0, y + 124), engines, len(muster.exchanged), partial(self._change, muster.with_artillery))
        self._parade(kit, Rect(x, y + 158, box.w - 32, 228), muster)
        open_choices = [(number, choice) for number, choice in enumerate(muster.list.choices) if len(choice) > 1]
        kit.label((x, y + 388, 130, 22), "The list's choices" if open_choices else "This list is fixed.", "dim")
        if self._takes_losses:
            kit.label((x + 130, y + 388, box.w - 162, 22), "Click the name of any that was destroyed", "caption")
        half = (box.w - 38) // 2
        for place, (number, choice) in enumerate(open_choices):
            options = {pick: f"{'General: ' * (not number)}{_option(codes)}" for pick, codes in enumerate(choice)}
            pick = partial(self._change, partial(muster.with_pick, number))
            at = x + (half + 6) * (place % 2), y + 412 + 27 * (place // 2)
            kit.choice((*at, half, 25), options, muster.picks[number], pick)

    def _commands(self, kit: Kit, row: Rect) -> None:
        count = len(self.force.musters)
        counts = {each: _COUNTS[each] for each in sorted({1, count, MOST_COMMANDS})}
        kit.choice((row.x, row.y, 84 if count > 1 else row.w, row.h), counts, count, self._set_commands)
        if count == 1:
            return
        for number in range(count):
            at, tip = (row.x + 90 + 32 * number, row.y, 30, row.h), f"Show command {number + 1}"
            kit.button(at, str(number + 1), partial(self._show, number), "primary" * (number == self.command), tip)
        last = Rect(row.right - 86, row.y, 86, row.h)
        if self.command:
            kit.choice(last, {False: "Own", True: "Allied"}, self.command in self.force.allies, self._set_ally)
        else:
            kit.label(last, "The chief's", "caption")

    @property
    def _takes_losses(self) -> bool:
        return self.scenario.start is not Stage.FIELD or bool(self.force.lost)

    def _parade(self, kit: Kit, box: Rect, muster: Muster) -> None:
        kit.plate(box, WELL, None)
        command = Company.of(muster).command(assault=True)
        for number, code in enumerate((command.general, *command.troops)):
            cell = Rect(box.x + 92 * (number % 4), box.y + 2 + 75 * (number // 4), 92, 54)
            element, name = ARMY_SIZE * self.command + number, TROOPS[code].name if number else "general"
            picture = portrait(Element(0, self.side, 0, code, number == 0), (kit.px(80), kit.px(54))).copy()
            is_lost = element in self.force.lost
            if is_lost:
                picture.fill((70, 60, 60), special_flags=pygame.BLEND_RGB_MULT)
            kit.image(cell, picture)
            if self._takes_losses:
                words, toggle = "destroyed" if is_lost else name, partial(self._toggle_lost, element)
                kit.button((cell.x + 1, cell.bottom, 90, 20), words, toggle, "tag", lit=is_lost)
            else:
                kit.label((cell.x, cell.bottom, 92, 18), name, "caption")

    def _set_force(self, **changes: object) -> None:
        self.adopt(replace(self.scenario, **{self.side.value: replace(self.force, **changes)}))

    def _set_commands(self, count: int) -> None:
        force = self.force
        self._set_force(
            musters=(*force.musters, *(force.musters[0],) * count)[:count],
            allies=tuple(number for number in force.allies if number < count),
            lost=tuple(element for element in force.lost if element < ARMY_SIZE * count),
        )

    def _show(self, command: int) -> None:
        self.command = command
        self.adopt(self.scenario)

    def _set_ally(self, allied: bool) -> None:
        others = set(self.force.allies) - {self.command}
        self._set_force(allies=tuple(sorted(others | {self.command} if allied else others)))

    def _toggle_lost(self, element: int) -> None:
        self._set_force(lost=tuple(sorted(set(self.force.lost) ^ {element})))

    def _choose_list(self, army_list: ArmyList) -> None:
        self.adopt(self.scenario.with_muster(self.side, army_list.muster(), self.command))

    def _change(self, changed: Callable[[int], Muster], to: int) -> None:
        self.adopt(self.scenario.with_muster(self.side, changed(to), self.command))
