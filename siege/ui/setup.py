"""Choosing what to play: the scenario, where it starts, the ground, the armies and who leads them."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from siege.battle.forces import Side
from siege.battle.state import LostPost
from siege.draw.marks import pill
from siege.files.maps import read_field, shipped_maps
from siege.files.saves import HUMAN
from siege.files.scenario_setup import Scenario
from siege.files.scenarios import read_scenario, shipped_scenarios
from siege.game.history import History
from siege.reading import InputError
from siege.rome.play import ROME
from siege.rome.state import Stage, Terms
from siege.ui.dialogs import Question, complain
from siege.ui.filing import Browser
from siege.ui.kit import Kit, plain
from siege.ui.match import Match
from siege.ui.round.laying import preview
from siege.ui.setup_army import ArmyColumn
from siege.ui.window import Key, Screen, Window
from siege.words.phrases import counted
from siege.works.layout import Layout

_FILE, _DEFENDERS, _CHOSEN = "", "?", "*"
_STARTS = {
    (Stage.FIELD, False): "The field battle",
    (Stage.PURSUIT, False): "The pursuit: no rout",
    (Stage.PURSUIT, True): "The pursuit: defender routed",
    (Stage.CHOICE, False): "The attacker's choice",
    (Stage.ASSAULT, False): "The assault",
}
_LOST_POST = {LostPost.TWO: "Two in all", LostPost.EACH: "Two for each", LostPost.CUMULATIVE: "Two more each bound"}


def _is_big(scenario: Scenario) -> bool:
    return any(len(scenario.force(side).musters) > 1 for side in Side)


def _with_room(scenario: Scenario) -> Scenario:
    """For armies that have just grown to several commands, or shrunk to one."""
    big = _is_big(scenario)
    if big == Layout(table=scenario.ground.table).is_big:
        return scenario
    return replace(scenario.with_map("big" if big else "standard"), own_works=scenario.own_works, field=None)


class Setup(Screen):
    def __init__(self, window: Window, done: Callable[[], object], scenario: Scenario | None = None) -> None:
        super().__init__(window)
        self.done = done
        self.shipped = list(map(read_scenario, shipped_scenarios()))
        self.scenario = self._as_read = scenario or read_scenario()
        self.armies = [ArmyColumn(Side.ATTACKER, HUMAN, self._adopt), ArmyColumn(Side.DEFENDER, "normal", self._adopt)]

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
        kit.label((page.x, page.y, 600, 46), "Prepare the fight for Rome", "title")
        self._ground(kit, Rect(page.x, page.y + 52, 400, 590))
        for number, army in enumerate(self.armies, 1):
            army.build(kit, Rect(page.x + 420 * number, page.y + 52, 400, 590), self.scenario)
        kit.button((page.x, page.bottom - 42, 150, 42), "Back", partial(self.leave, self.done))
        kit.button((page.right - 260, page.bottom - 42, 260, 42), "Begin  (Enter)", self._begin, "primary")

    def _ground(self, kit: Kit, box: Rect) -> None:
        scenario, options = self.scenario, self.scenario.options
        kit.plate(box)
        x, y, field = box.x + 16, box.y + 12, Rect(box.x + 140, 0, box.w - 156, 28)
        rows = {"Scenario": 0, "Start at": 106, "Rome must hold": 137, "Field": 168, "Works": 199}
        for words, offset in (rows | {"Night falls after": 508, "Lost posts count": 539}).items():
            kit.label((x, y + offset, 120, 28), words)
        names = {each.file: each.name for each in (*self.shipped, scenario)}
        kit.choice(field.move(0, y), names | {_FILE: "From a file…"}, scenario.file, self._choose_scenario)
        kit.text((x, y + 32, box.w - 32, 72), plain(scenario.blurb), "small")
        start = scenario.start, scenario.routed and scenario.start is Stage.PURSUIT
        kit.choice(field.move(0, y + 106), _STARTS, start, self._choose_start)
        rounds = {count: counted(count, "round") for count in sorted({*range(1, 7), scenario.rounds})}
        kit.choice(field.move(0, y + 137), rounds, scenario.rounds, self._choose_rounds)
        shipped = {name: name.title() for name in shipped_maps()} | {_FILE: "From a file…"}
        fields = {_DEFENDERS: "The defender's choice"} | ({_CHOSEN: scenario.field.name} if scenario.field else {})
        kit.choice(
            field.move(0, y + 168), fields | shipped, _CHOSEN if scenario.field else _DEFENDERS, self._choose_field
        )
        maps = {_DEFENDERS: "The defender lays its own", scenario.map: scenario.ground.name} | shipped
        kit.choice(field.move(0, y + 199), maps, _DEFENDERS if scenario.own_works else scenario.map, self._choose_map)
        view = Rect(x, y + 234, box.w - 32, 268)
        shown = scenario.field if scenario.field and scenario.start is Stage.FIELD else scenario.ground
        kit.image(view, preview(shown, kit.pixels(view).size))
        if scenario.own_works and shown is scenario.ground:
            kit.image((x, view.y + 8, view.w, 28), pill("For example", size=kit.px(13)))
        days = {bounds: f"{bounds} bounds each" for bounds in sorted({8, 12, 16, 20, 24, 32, options.nightfall})}
        kit.choice(field.move(0, y + 508), days, options.nightfall, partial(self._set_option, "nightfall"))
        kit.choice(field.move(0, y + 539), _LOST_POST, options.lost_post, partial(self._set_option, "lost_post"))

    def _adopt(self, scenario: Scenario) -> None:
        self.scenario = scenario if _is_big(scenario) == _is_big(self.scenario) else _with_room(scenario)
        self.window.rebuild()

    def _choose_start(self, start: tuple[Stage, bool]) -> None:
        """An assault alone lasts one round, and anything else needs more for a blockade to mean something."""
        scenario, rounds = self.scenario, self.scenario.rounds
        if scenario.start is Stage.ASSAULT and start[0] is not Stage.ASSAULT and rounds == 1:
            rounds = Terms(scenario.ground.table).rounds
        self._adopt(replace(scenario, start=start[0], routed=start[1], rounds=rounds))

    def _choose_rounds(self, rounds: int) -> None:
        self._adopt(replace(self.scenario, rounds=rounds))

    def _choose_field(self, name: str) -> None:
        if name == _FILE:
            self.window.open(Browser(self.window, "Open a map for the field", ".toml", self._lay_field))
        elif name == _DEFENDERS:
            self._adopt(replace(self.scenario, field=None))
        elif name != _CHOSEN:
            self._try(partial(self._lay_field, name))

    def _lay_field(self, map: str | Path) -> None:
        self._adopt_if_fit(replace(self.scenario, field=read_field(map)))

    def _adopt_if_fit(self, scenario: Scenario) -> None:
        scenario.rome()
        self._adopt(scenario)

    def _choose_scenario(self, file: str) -> None:
        if file == _FILE:
            self.window.open(Browser(self.window, "Open a scenario", ".toml", self._read))
        else:
            self._try(partial(self._read, file))

    def _read(self, path: str | Path) -> None:
        self.scenario = self._as_read = read_scenario(path)
        self.window.rebuild()

    def _choose_map(self, name: str) -> None:
        if name == _FILE:
            self.window.open(Browser(self.window, "Open a map", ".toml", self._lay_out))
        elif name == _DEFENDERS:
            self._adopt(replace(self.scenario, own_works=True))
        else:
            self._try(partial(self._lay_out, name))

    def _lay_out(self, map: str | Path) -> None:
        self._adopt_if_fit(self.scenario.with_map(map))

    def _set_option(self, name: str, value: object) -> None:
        self._adopt(self.scenario.with_options(replace(self.scenario.options, **{name: value})))

    def _begin(self) -> None:
        def begin() -> None:
            for side in Side:
                if not self.scenario.force(side).roster.companies:
                    raise InputError("", "", f"The {side} has lost every element, so there is nothing left to play.")
            players = {army.side: army.player for army in self.armies}
            history = History(ROME, self.scenario.rome(), secrets.randbits(32))
            self.window.show(self.window.screen_for(Match(history, players), self.done))

        self._try(begin)

    def _try(self, step: Callable[[], object]) -> None:
        try:
            step()
        except InputError as error:
            complain(self.window, "That cannot be used", error)
