"""Choosing what to play: the scenario, the map, the armies and who leads them."""

import secrets
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect, Surface

from siege.ai.players import PLAYERS
from siege.battle.armies import ArmyList, Muster, tally
from siege.battle.forces import Element, Side
from siege.battle.state import LostPost
from siege.battle.troops import TROOPS
from siege.draw.palette import LIVERY
from siege.draw.picture import ground_picture
from siege.draw.scene import portrait
from siege.files.maps import shipped_maps
from siege.files.saves import HUMAN
from siege.files.scenarios import Scenario, read_scenario, shipped_scenarios
from siege.game.history import History
from siege.reading import InputError
from siege.rome.play import ROME
from siege.ui.dialogs import Question, complain
from siege.ui.filing import Browser
from siege.ui.kit import Kit, plain
from siege.ui.match import Match
from siege.ui.theme import WELL
from siege.ui.window import Key, Screen, Window
from siege.works.ground import Ground

MOST_ENGINES = 4

_FILE = ""
_LOST_POST = {LostPost.TWO: "Two in all", LostPost.EACH: "Two for each", LostPost.CUMULATIVE: "Two more each bound"}


@lru_cache(maxsize=4)
def _preview(ground: Ground, size: tuple[int, int]) -> Surface:
    return ground_picture(ground, size)


def _option(codes: Sequence[str]) -> str:
    return f"{codes[0]} {TROOPS[codes[0]].name}" if len(codes) == 1 else tally(codes)


class Setup(Screen):
    def __init__(self, window: Window, done: Callable[[], object], scenario: Scenario | None = None) -> None:
        super().__init__(window)
        self.done = done
        self.shipped = list(map(read_scenario, shipped_scenarios()))
        self.scenario = self._as_read = scenario or read_scenario()
        self.players = {Side.ATTACKER: HUMAN, Side.DEFENDER: "normal"}
        self.command = dict.fromkeys(Side, 0)
        """Which of each side's commands is shown."""

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Enter", "Begin", self._begin), Key("Esc", "Go back", partial(self.leave, self.done)))

    def leave(self, go: Callable[[], object]) -> None:
        if self.scenario == self._as_read:
            go()
        else:
            answers = {"Discard": go, "Stay": None}
            self.window.open(Question(self.window, "Discard these choices?", "They are not kept.", answers))

    def build(self, kit: Kit) -> None:
        page = kit.centred(1240, 696)
        kit.label((page.x, page.y, 600, 46), "Prepare the assault", "title")
        self._ground(kit, Rect(page.x, page.y + 52, 400, 590))
        for number, side in enumerate(Side, 1):
            self._army(kit, Rect(page.x + 420 * number, page.y + 52, 400, 590), side)
        kit.button((page.x, page.bottom - 42, 150, 42), "Back", partial(self.leave, self.done))
        kit.button((page.right - 260, page.bottom - 42, 260, 42), "Begin  (Enter)", self._begin, "primary")

    def _ground(self, kit: Kit, box: Rect) -> None:
        scenario, options = self.scenario, self.scenario.options
        kit.plate(box)
        x, y, field = box.x + 16, box.y + 16, Rect(box.x + 140, 0, box.w - 156, 30)
        for offset, words in ((0, "Scenario"), (104, "Map"), (490, "Night falls after"), (528, "Lost posts count")):
            kit.label((x, y + offset, 120, 30), words)
        names = {each.file: each.name for each in (*self.shipped, scenario)}
        kit.choice(field.move(0, y), names | {_FILE: "From a file…"}, scenario.file, self._choose_scenario)
        kit.text((x, y + 38, box.w - 32, 62), plain(scenario.blurb), "small")
        maps = {name: name.title() for name in shipped_maps()}
        maps.setdefault(scenario.map, Path(scenario.map).name)
        kit.choice(field.move(0, y + 104), maps | {_FILE: "From a file…"}, scenario.map, self._choose_map)
        view = Rect(x, y + 144, box.w - 32, 336)
        kit.image(view, _preview(scenario.ground, kit.pixels(view).size))
        days = {bounds: f"{bounds} bounds each" for bounds in sorted({8, 12, 16, 20, 24, 32, options.nightfall})}
        kit.choice(field.move(0, y + 490), days, options.nightfall, partial(self._set_option, "nightfall"))
        kit.choice(field.move(0, y + 528), _LOST_POST, options.lost_post, partial(self._set_option, "lost_post"))

    def _army(self, kit: Kit, box: Rect, side: Side) -> None:
        force = self.scenario.force(side)
        muster = force.musters[self.command[side]]
        kit.plate(box)
        kit.plate((box.x + 1, box.y + 1, box.w - 2, 5), LIVERY[side].main, None)
        x, y, field = box.x + 16, box.y + 14, Rect(box.x + 110, 0, box.w - 126, 30)
        several = len(force.musters) > 1
        kit.label((x, y, box.w - 32 - 130 * several, 28), f"{side.title()}: {force.name}", "heading")
        if several:
            commands = {number: f"Command {number + 1}" for number in range(len(force.musters))}
            kit.choice((box.right - 140, y, 124, 28), commands, self.command[side], partial(self._show_command, side))
        for offset, words in ((36, "Played by"), (72, "Army list"), (108, "Artillery")):
            kit.label((x, y + offset, 90, 30), words)
        players = {HUMAN: "A human", **{name: f"The computer: {name}" for name in PLAYERS}}
        kit.choice(field.move(0, y + 36), players, self.players[side], partial(self.players.__setitem__, side))
        lists = {each: each.title for each in (*self.scenario.lists, muster.list)}
        kit.choice(field.move(0, y + 72), lists, muster.list, partial(self._choose_list, side))
        counts = range(max(MOST_ENGINES, len(muster.exchanged)) + 1)
        engines = {count: f"Exchange {count} for artillery" if count else "None" for count in counts}
        arm = partial(self._change, side, muster.with_artillery)
        kit.choice(field.move(0, y + 108), engines, len(muster.exchanged), arm)
        self._parade(kit, Rect(x, y + 150, box.w - 32, 228), side, muster)
        open_choices = [(number, choice) for number, choice in enumerate(muster.list.choices) if len(choice) > 1]
        kit.label((x, y + 382, box.w - 32, 22), "The list's choices" if open_choices else "This list is fixed.", "dim")
        half = (box.w - 38) // 2
        for place, (number, choice) in enumerate(open_choices):
            options = {pick: f"{'General: ' * (not number)}{_option(codes)}" for pick, codes in enumerate(choice)}
            pick = partial(self._change, side, partial(muster.with_pick, number))
            at = x + (half + 6) * (place % 2), y + 406 + 27 * (place // 2)
            kit.choice((*at, half, 25), options, muster.picks[number], pick)

    def _parade(self, kit: Kit, box: Rect, side: Side, muster: Muster) -> None:
        kit.plate(box, WELL, None)
        command = muster.command
        for number, code in enumerate((command.general, *command.troops)):
            cell = Rect(box.x + 92 * (number % 4), box.y + 2 + 75 * (number // 4), 92, 56)
            kit.image(cell, portrait(Element(0, side, 0, code, number == 0), (kit.px(80), kit.px(56))))
            kit.label((cell.x, cell.bottom, 92, 18), TROOPS[code].name if number else "general", "caption")

    def _adopt(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.window.rebuild()

    def _choose_scenario(self, file: str) -> None:
        if file == _FILE:
            self.window.open(Browser(self.window, "Open a scenario", ".toml", self._read))
        else:
            self._try(partial(self._read, file))

    def _read(self, path: str | Path) -> None:
        self._as_read, self.command = read_scenario(path), dict.fromkeys(Side, 0)
        self._adopt(self._as_read)

    def _choose_map(self, name: str) -> None:
        if name == _FILE:
            self.window.open(Browser(self.window, "Open a map", ".toml", self._lay_out))
        else:
            self._try(partial(self._lay_out, name))

    def _lay_out(self, map: str | Path) -> None:
        self._adopt(self.scenario.with_map(map))

    def _set_option(self, name: str, value: object) -> None:
        self._adopt(self.scenario.with_options(replace(self.scenario.options, **{name: value})))

    def _show_command(self, side: Side, command: int) -> None:
        self.command[side] = command
        self.window.rebuild()

    def _choose_list(self, side: Side, army_list: ArmyList) -> None:
        self._adopt(self.scenario.with_muster(side, army_list.muster(), self.command[side]))

    def _change(self, side: Side, changed: Callable[[int], Muster], to: int) -> None:
        self._adopt(self.scenario.with_muster(side, changed(to), self.command[side]))

    def _begin(self) -> None:
        def begin() -> None:
            history = History(ROME, self.scenario.rome(), secrets.randbits(32))
            self.window.show(self.window.screen_for(Match(history, self.players), self.done))

        self._try(begin)

    def _try(self, step: Callable[[], object]) -> None:
        try:
            step()
        except InputError as error:
            complain(self.window, "That cannot be used", error)
