"""The screen on which a battle is deployed and fought."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import MOUSEMOTION, Rect, Surface

from siege.battle.actions import CallOff
from siege.battle.forces import Side
from siege.battle.state import Deploying, Fight, Ordering
from siege.files.saves import HUMAN
from siege.game.history import PlayerError
from siege.rulebook import rule, rules
from siege.ui.adviser import Adviser
from siege.ui.banner import banner, tally
from siege.ui.controls import Controls
from siege.ui.dialogs import Answers, Question
from siege.ui.director import Director
from siege.ui.game_screen import GameScreen
from siege.ui.kit import Event, Kit
from siege.ui.log_panel import LogPanel
from siege.ui.match import Match
from siege.ui.overlays import Overlays, fight_spot
from siege.ui.prompting import advice, status
from siege.ui.settings import next_of
from siege.ui.sidebar import DWELL, Sidebar
from siege.ui.table_view import TableView
from siege.ui.umpire import Umpiring
from siege.ui.window import Key, Window
from siege.works.layout import Layout

TOP, FOOT, LEFT, RIGHT = 68, 28, 272, 340
TOOL = Rect(0, 0, 80, 26)


class Play(GameScreen):
    """The battle of any game. When it is over, the game goes on to its next screen, or to its report."""

    def __init__(self, window: Window, match: Match, done: Callable[[], object]) -> None:
        super().__init__(window, match, done)
        self.director = Director(match, self.settings, window.thinker)
        self.adviser = Adviser(self.director)
        self.view = TableView(match.battle.position.ground.table)
        self.controls, self.overlays = Controls(self.director, self.view), Overlays(self.view)
        self.log = LogPanel(match.history)
        self._ground, self._reported = match.battle.position.ground, False
        self._followed: Fight | None = None
        # Read now, or the first drag to be refused would stutter.
        rules()

    @property
    def left(self) -> int:
        """The width of the column on the left. Without the log, the tools take whichever margin the table leaves."""
        if getattr(self.settings, self._log_setting):
            return LEFT
        return 0 if self._is_wide else TOOL.w + 24

    @property
    def _is_wide(self) -> bool:
        return Layout(table=self._ground.table).is_big

    @property
    def _log_setting(self) -> str:
        """A big table needs the width, so the log is put away unless it is asked for."""
        return "log_beside_big_table" if self._is_wide else "log"

    def build(self, kit: Kit) -> None:
        left, middle = self.left, kit.height - TOP - FOOT
        across, strip = kit.width - left - RIGHT, 0 if left else TOOL.h + 8
        self.view.place(kit.pixels((left, TOP, across, middle - strip)), kit.text_scale)
        self._kit = kit
        self.director.hand.let_go()
        self.director.check_seats()
        kit.plate((0, kit.height - FOOT, kit.width, FOOT))
        kit.plate((0, TOP, left, middle) if left else (0, TOP + middle - strip, across, strip))
        self._sidebar = Sidebar(
            kit, Rect(kit.width - RIGHT, TOP, RIGHT, middle), self.controls, self._open_report, self._ask
        )
        self._tallies = {side: kit.part() for side in Side}
        self._banner, self._log, self._tools, self._status, self._rule = (kit.part() for _ in range(5))
        foot = kit.height - FOOT + 2
        if any(key.chords == "L" for key in self.shortcuts()):
            flip = partial(self._flip, self._log_setting)
            kit.button(
                (kit.width - 264, foot, 72, 24), "Log (L)", flip, tip="Show the log, or hide it for a wider table"
            )
        if any(key.chords == "I" for key in self.shortcuts()):
            tip = "What the hard computer player would do, and why. Press again to do it."
            kit.button((kit.width - 344, foot, 76, 24), "Hint (I)", self.adviser.ask, tip=tip)
        self._show_corner(kit, foot)
        self.refresh()

    def refresh(self) -> None:
        kit, director = self._kit, self.director
        counted = director.battle if director.playback else self.match.battle
        boxes = Rect(0, 0, LEFT, TOP), Rect(kit.width - RIGHT, 0, RIGHT, TOP)
        for side, box in zip(Side, boxes, strict=True):
            player = self.match.player(side)
            tally(self._tallies[side], box, counted, side, player if player == HUMAN else f"computer, {player}")
        box = Rect(LEFT, 0, kit.width - LEFT - RIGHT, TOP)
        banner(self._banner, box, director.battle, director.pip_dice, self._advice())
        self._sidebar.refresh()
        self._show_left()
        self._show_status()

    def _show_left(self) -> None:
        bottom = self._kit.height - FOOT
        if self.left == LEFT:
            self.log.show(self._log, Rect(12, TOP + 10, LEFT - 24, bottom - TOP - 82), self.director.steps_shown)
            self._show_tools(bottom - 66, columns=3)
        elif self.left:
            self._show_tools(bottom - 186, columns=1)
        else:
            self._show_tools(bottom - 30, columns=6)

    def _advice(self) -> str:
        return advice(self.director, self.adviser)

    def _show_tools(self, top: int, columns: int) -> None:
        settings, kit = self.settings, self._tools
        tools: tuple[tuple[str, Callable[[], object], bool, str], ...] = (
            ("Tape", self.view.toggle_tape, self.view.measuring, "Drag on the table to measure (T)"),
            ("Zones", partial(self._flip, "zones"), settings.zones, "Show every threat zone (Z)"),
            ("Command", partial(self._flip, "command"), settings.command, "Show the command range (R)"),
            ("Fit", self.view.show_all, False, "Show the whole table (Home)"),
            (settings.unit.value, self._next_unit, False, "Change the units (U)"),
            (settings.speed.title(), self._next_speed, False, "Change the speed of moves (V)"),
        )
        if kit.renew([tool[::2] for tool in tools]):
            for number, (text, press, lit, tip) in enumerate(tools):
                row, column = divmod(number, columns)
                box = TOOL.move(12 + (TOOL.w + 4) * column, top + (TOOL.h + 4) * row)
                kit.button(box, text, press, tip=tip, lit=lit)

    def _cited(self) -> str:
        proposal = self.director.hand.proposal
        reasons = proposal.refusal, self.controls.refusal, *(proposal.plan.costs[1:] if proposal.plan else ())
        return next((reason.rule for reason in reasons if reason), "")

    def _show_status(self) -> None:
        kit, hand, line = self._kit, self.director.hand, status(self.controls)
        y, cited = kit.height - FOOT + 2, self._cited()
        # Nobody can press the button in a drag, and making it would cost a good part of the frame.
        hurried = hand.dragging and self.controls.still < DWELL
        if self._rule.renew("" if hurried else cited) and cited and not hurried:
            self._rule.button((4, y, LEFT - 8, 24), f"Rule: {rule(cited).title} (F2)", self._open_rule, lit=True)
        if self._status.renew(line) and line:
            self._status.label((LEFT + 8, y, kit.width - LEFT - 356, 24), line)

    def shortcuts(self) -> Sequence[Key]:
        director = self.director
        return (
            *(director.tray.shortcuts() if director.tray else ()),
            Key("Enter", "Ready; or end your moves", self._sidebar.go_on),
            Key("Space", "Continue after a combat; hurry a move", director.carry_on),
            Key("F", "Fight the chosen fight (Tab chooses another)", director.fight),
            Key("Shift+F", "Fight them all in turn", self._sidebar.fight_all),
            Key("K", "Look back at the latest fights", director.look_back),
            Key("Y N", "Answer a question of yes or no"),
            *(Key(chord, "", partial(self._sidebar.answer, chord == "Y")) for chord in "YN"),
            *self.controls.shortcuts(),
            Key("I", "A hint; again, to take it", self.adviser.ask),
            Key("Ctrl+Z", "Undo, as far as the last die roll", director.undo),
            Key("Ctrl+Y", "Redo", director.redo),
            Key("Ctrl+Shift+Z", "", director.redo),
            Key("Esc", "Let go (or right-click); with nothing held, the menu", self._escape),
            *self.view.shortcuts(),
            Key("1 2 3", "Look closely at that command"),
            *(Key(str(number + 1), "", partial(self._look_at, number)) for number in range(3)),
            Key("T", "Tape measure", self.view.toggle_tape),
            Key("Z", "Threat zones", partial(self._flip, "zones")),
            Key("R", "Command range", partial(self._flip, "command")),
            Key("U", "Paces, mm, cm or inches", self._next_unit),
            Key("V", "Speed of moves", self._next_speed),
            Key("L", "Show or hide the log", partial(self._flip, self._log_setting)),
            Key("PageUp", "Earlier in the log (PageDown: later)", partial(self.log.turn, 1)),
            Key("PageDown", "", partial(self.log.turn, -1)),
            Key("F2", "The rule that was cited; or the rulebook", self._open_rule),
            Key("Ctrl+U", "Umpire mode: move or set anything", self.open_umpire),
            *self.game_keys(),
        )

    def handle(self, event: Event) -> None:
        if event.type == MOUSEMOTION:
            self._sidebar.point_at(event.pos)
        self.controls.handle(event)

    def update(self, seconds: float) -> bool:
        self.controls.tick(seconds)
        try:
            moved = self.director.update(seconds) or self.adviser.update()
        except PlayerError as error:
            self.hand_over(error)
            self.director.take_stock()
            return True
        match = self.match
        is_elsewhere = match.news or not match.is_over or match.game.has_a_map or not match.game.battle(match.state)
        if (self.director.is_over and is_elsewhere) or match.battle.position.ground != self._ground:
            self.show_next()
            return True
        self._follow_the_fighting()
        if not self.warn_if_unsaved() and self.director.is_over and not self._reported:
            self._open_report()
        self._reported &= self.director.is_over
        return moved or not self.view.scene.sharp

    def _follow_the_fighting(self) -> None:
        """Once for each fight, so that the player can still look elsewhere."""
        director, fight = self.director, self.director.fight_in_view
        if fight and fight != self._followed:
            self.view.bring_into_view(fight_spot((director.report or director.recalled or director).position, fight))
        self._followed = fight

    @property
    def canvas(self) -> Rect:
        return self.view.camera.viewport

    def draw(self, surface: Surface) -> None:
        director, settings, view, hand = self.director, self.settings, self.view, self.director.hand
        beat = director.playback and director.playback.beat
        hidden = beat.actors if beat else hand.selected
        look = hand, hand.selected, hidden, director.chosen, settings.zones, settings.command, settings.scale
        surface.set_clip(view.camera.viewport)
        view.draw(surface, director.position, hidden, look, self._draw_under, self._draw_over)
        if director.playback:
            director.playback.draw(surface, view.camera, view.scene)
        if (hint := self.adviser.hint) and not hand.dragging:
            self.overlays.suggestion(surface, hand.position, hint.places, hint.fight)
        self.overlays.ghost(surface, hand, settings.scale, self.controls.target)
        view.draw_tape(surface, settings.scale)
        surface.set_clip(None)

    def _draw_under(self, surface: Surface) -> None:
        hand, position, overlays = self.director.hand, self.director.position, self.overlays
        if isinstance(hand.battle.waiting, Deploying) and hand.side:
            overlays.legal_area(surface, position, hand.side)
        if fight := self.director.fight_in_view:
            overlays.halo(surface, position, fight)
        overlays.reach(surface, hand)
        if hand.only:
            overlays.field_of_fire(surface, position, hand.only)
        enemies = [hand.side.enemy] if hand.side and hand.commands and not hand.deploying else []
        overlays.zones(surface, position, Side if self.settings.zones else enemies)
        if self.settings.command:
            overlays.command(surface, position, self.director.battle.bound.side, self.settings.scale)

    def _draw_over(self, surface: Surface) -> None:
        director, position = self.director, self.director.position
        if self.settings.command:
            self.overlays.out_of_command(surface, position, director.battle.bound.side)
        if not director.playback:
            self.overlays.selection(surface, director.hand)
        if fight := director.fight_in_view:
            self.overlays.fights(surface, position, director.on_offer, fight)

    def _look_at(self, command: int) -> None:
        position, side = self.director.position, self.director.hand.side or self.director.battle.bound.side
        if points := [position.centre(element) for element in position.army(side) if element.command == command]:
            self.view.show_closely(points)

    def _next_unit(self) -> None:
        self.settings.unit = next_of(self.settings.unit)
        self.window.remember()

    def _escape(self) -> None:
        if self.view.measuring:
            self.view.toggle_tape()
        elif not self.controls.drop():
            self._open_menu()

    def open_umpire(self) -> None:
        self.window.open(Umpiring(self.window, self.director, self.view, self.log))

    def _open_rule(self) -> None:
        self.window.open_rule(self._cited())

    def _open_report(self) -> None:
        self._reported = True
        super()._open_report()

    def own_entries(self) -> Answers:
        match = self.match
        may_call_off = self.director.waits_for_player and match.battle.waiting == Ordering(Side.ATTACKER)
        call_off = f"Call off the {'battle' if self._ground.is_field else 'assault'}"
        return {"Umpire mode": self.open_umpire, call_off: self._call_off if may_call_off else None}

    def _ask(self, title: str, text: str, answers: Answers) -> None:
        self.window.open(Question(self.window, title, text, answers))

    def _call_off(self) -> None:
        answers = {"Call it off": partial(self.controls.order, CallOff()), "Fight on": None}
        self._ask("Call off the attack?", "The defender will win this battle.", answers)
