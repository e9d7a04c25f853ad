"""The screen on which a game is gone through again."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from secrets import randbelow
from typing import Any

from pygame import MOUSEBUTTONUP, Rect, Surface

from siege.ai.players import PLAYERS
from siege.battle.forces import Side
from siege.battle.odds import odds
from siege.campaign.state import Campaign
from siege.draw.mediterranean import Projection
from siege.draw.mediterranean_pieces import drawing
from siege.draw.palette import BACKDROP
from siege.files.autosave import Autosave
from siege.files.home import autosaves_folder
from siege.files.saves import HUMAN, load
from siege.game.terms import Over
from siege.reading import InputError
from siege.ui.banner import banner, tally
from siege.ui.combat_panel import combat_panel
from siege.ui.dialogs import Dialog, complain
from siege.ui.exporting import Animation
from siege.ui.film import ring_fight, show_dice
from siege.ui.kit import Event, Kit, plain
from siege.ui.log_panel import LogPanel
from siege.ui.reel import Reel
from siege.ui.table_view import TableView
from siege.ui.window import Key, Screen, Window
from siege.words import story
from siege.words.phrases import capitalised
from siege.words.story import AnyHistory
from siege.words.turning import turning_points

TOP, FOOT, LEFT, RIGHT = 68, 76, 272, 340

Resume = Callable[[Path], object]
"""Goes on with a save, as Load does. Raises `InputError`."""


def open_replay(window: Window, resume: Resume, path: Path) -> None:
    """Raises `InputError` for a save that cannot be used."""
    saved = load(path)
    window.open(Replay(window, saved.history, saved.players, resume, path))


class Replay(Screen):
    """`source` is the file that the game came from, if it came from one."""

    def __init__(
        self,
        window: Window,
        history: AnyHistory,
        players: Mapping[Any, str],
        resume: Resume,
        source: Path | None = None,
    ) -> None:
        super().__init__(window)
        self.reel, self.players, self.resume, self.source = Reel(history), players, resume, source
        self.view = TableView(self.reel.position.ground.table) if self.reel.position else None
        self.log, self.turning = LogPanel(self.reel.history), turning_points(self.reel.history)
        self._map: tuple[Campaign, Surface] | None = None
        self._can_film = bool(story.bounds(self.reel.story))

    def _transport(self) -> list[tuple[str, str, str, Callable[[], object]]]:
        """Each has its button's text, its key, its words and what it does."""
        reel = self.reel
        return [
            ("Start", "Home", "To the start", partial(reel.seek, 0)),
            ("« Bound", "Up", "Back to the start of a bound", reel.last_bound),
            ("Back", "Left", "A step back", reel.back),
            ("Pause" if reel.running else "Run", "Space", "Run, or pause", reel.toggle),
            ("Forward", "Right", "A step forward", reel.forward),
            ("Bound »", "Down", "On to the next bound", reel.next_bound),
            ("End", "End", "To the end", partial(reel.seek, reel.end)),
        ]

    def shortcuts(self) -> Sequence[Key]:
        looking = self.view.shortcuts() if self.view else ()
        return (
            *(Key(chord, words, press) for _, chord, words, press in self._transport()),
            Key("T", "The next turning point", self._next_turning_point),
            Key("Enter", "Play on from here", self._play_on),
            Key("G", "Export a GIF", self._export),
            *(key._replace(chords="F") if key.chords == "Home" else key for key in looking),
            Key("PageUp", "Earlier in the log (PageDown: later)", partial(self.log.turn, 1)),
            Key("PageDown", "", partial(self.log.turn, -1)),
            *super().shortcuts(),
        )

    def build(self, kit: Kit) -> None:
        self._kit, middle, foot = kit, kit.height - TOP - FOOT, kit.height - FOOT
        if self.view:
            self.view.place(kit.pixels((LEFT, TOP, kit.width - LEFT - RIGHT, middle)), kit.text_scale)
        for box in ((0, TOP, LEFT, middle), (kit.width - RIGHT, TOP, RIGHT, middle), (0, foot, kit.width, FOOT)):
            kit.plate(box)
        self._tallies = {side: kit.part() for side in Side}
        self._banner, self._log, self._side, self._buttons, self._count = (kit.part() for _ in range(5))
        self._slider = kit.slider((12, foot + 8, kit.width - 24, 20), self.reel.at, self.reel.end, self.reel.seek)
        self._slid = self.reel.at
        kit.button((kit.width - 316, foot + 36, 116, 32), "Export GIF…", self._export if self._can_film else None)
        kit.button((kit.width - 194, foot + 36, 88, 32), "Keys (F1)", self.window.open_help)
        kit.button((kit.width - 100, foot + 36, 88, 32), "Close (Esc)", self.window.close)
        self.refresh()

    @property
    def _is_over(self) -> bool:
        return isinstance(self.reel.history.state_after(self.reel.at).waiting, Over)

    @property
    def _provinces(self) -> Campaign | None:
        """A campaign is shown on its map, except while Rome is fought for."""
        state = self.reel.history.state_after(self.reel.at)
        is_away = isinstance(state, Campaign) and not (state.table or self.reel.playback or self.reel.fought)
        return state if is_away else None

    def refresh(self) -> None:
        kit, reel, y = self._kit, self.reel, self._kit.height - FOOT + 36
        if self._slid != reel.at:
            self._slid, self.log.back = reel.at, 0
            if self._slider.get_current_value() != reel.at:
                self._slider.set_current_value(reel.at)
        if self._count.renew(reel.at):
            self._count.label((640, y, 140, 32), f"Step {reel.at} of {reel.end}", "dim")
        if self._buttons.renew((reel.running, self._is_over)):
            for number, (text, chord, words, press) in enumerate(self._transport()):
                self._buttons.button((12 + 88 * number, y, 84, 32), text, press, tip=f"{words} ({chord})")
            play_on = None if self._is_over else self._play_on
            self._buttons.button((kit.width - 502, y, 180, 32), "Play on from here…", play_on, "primary")
        self.log.show(self._log, Rect(12, TOP + 10, LEFT - 24, kit.height - TOP - FOOT - 16), reel.at)
        self._show_side(Rect(kit.width - RIGHT + 10, TOP + 10, RIGHT - 20, kit.height - TOP - FOOT - 20))
        title, top = story.heading(reel.history.state_after(reel.at)), Rect(0, 0, kit.width, TOP)
        if self._provinces or not (battle := reel.battle):
            for part in self._tallies.values():
                part.renew(None)
            if self._banner.renew(title):
                self._banner.plate(top)
                self._banner.label(top.inflate(-28, 0), title, "heading")
                if not self._provinces:
                    self._banner.label(kit.centred(300, 24), "No table is laid in this game.", "dim")
        else:
            for side, left, width in zip(Side, (0, kit.width - RIGHT), (LEFT, RIGHT), strict=True):
                tally(self._tallies[side], Rect(left, 0, width, TOP), battle, side, "replay")
            advice = "A replay. <b>Left</b> and <b>Right</b> step through it, and <b>Space</b> runs it."
            if battle.ending or not reel.story[reel.at].battle:
                advice = f"{plain(title)}. <b>Left</b> and <b>Right</b> step through it."
            told = reel.fought[0] if reel.fought and not battle.ending else battle
            banner(self._banner, Rect(LEFT, 0, kit.width - LEFT - RIGHT, TOP), told, reel.pip_dice, advice)

    def _show_side(self, box: Rect) -> None:
        kit, fought = self._side, self.reel.fought
        if not kit.renew(fought and self.reel.at):
            return
        if fought:
            before, event = fought
            found = odds(before.position, event.fight, before.bound.moved)
            combat_panel(kit, box, before.position, event.fight, found, event)
            return
        kit.label((box.x, box.y, box.w, 26), "Turning points", "heading")
        for number, point in enumerate(self.turning):
            y = box.y + 36 + 72 * number
            kit.button((box.x, y + 2, 56, 28), "Show", partial(self.reel.show, point.step))
            kit.text((box.x + 66, y, box.w - 66, 68), plain(point.words))
        if not self.turning:
            kit.label((box.x, box.y + 32, box.w, 24), "Nothing has turned this game yet.", "dim")

    def handle(self, event: Event) -> None:
        if event.type == MOUSEBUTTONUP:
            # Or the slider would take the arrow keys as well.
            self._kit.manager.set_focus_set(None)
            track, knob = self._slider.rect, self._slider.sliding_button
            if knob and track.collidepoint(event.pos) and not knob.rect.collidepoint(event.pos):
                share = (event.pos[0] - track.x - knob.rect.w / 2) / (track.w - knob.rect.w)
                self.reel.seek(round(share * self.reel.end))
        if self.view:
            self.view.handle(event)

    def update(self, seconds: float) -> bool:
        moved = self.reel.update(seconds * self.window.settings.speed.rate)
        return moved or bool(self.view and not self.view.scene.sharp)

    def draw(self, surface: Surface) -> None:
        reel, view, position = self.reel, self.view, self.reel.position
        if campaign := self._provinces:
            box = self._kit.pixels((LEFT, TOP, self._kit.width - LEFT - RIGHT, self._kit.height - TOP - FOOT))
            if not self._map or self._map[0] is not campaign or self._map[1].size != box.size:
                self._map = campaign, drawing(campaign, Projection(*box.size)).picture
            surface.blit(self._map[1], box)
            return
        if not (view and position):
            surface.fill(BACKDROP)
            return
        beat = reel.playback and reel.playback.beat
        hidden = beat.actors if beat else ()
        fought = reel.fought[1] if reel.fought and beat and not hidden else None

        def under(surface: Surface) -> None:
            if fought:
                ring_fight(surface, view.camera, position, fought.fight, view.px(24))

        surface.set_clip(view.camera.viewport)
        view.draw(surface, position, hidden, (hidden, fought), under, lambda _: None)
        if reel.playback:
            reel.playback.draw(surface, view.camera, view.scene)
        if fought:
            show_dice(surface, view.camera, position, fought, view.px(24))
        surface.set_clip(None)

    def _next_turning_point(self) -> None:
        if self.turning:
            self.reel.show(next((each for each in self.turning if each.step >= self.reel.at), self.turning[0]).step)

    def _export(self) -> None:
        if self._can_film:
            self.reel.seek(self.reel.at)
            self.window.open(Animation(self.window, self.reel.history, self.reel.story[self.reel.at].number))

    def _play_on(self) -> None:
        if not self._is_over:
            self.reel.seek(self.reel.at)
            self.window.open(PlayOn(self.window, self))


class PlayOn(Dialog):
    """The game goes on as a new autosave, so the one that was replayed stays as it is."""

    def __init__(self, window: Window, replay: Replay) -> None:
        super().__init__(window)
        self.replay, self.players, self.same_dice = replay, dict(replay.players), False

    def build(self, kit: Kit) -> None:
        body = self.frame(kit, "Play on from here", 560, 216 + 42 * len(self.players))
        kit.label((body.x, body.y, body.w, 24), "This starts a new game. The one that you replayed is kept.", "dim")
        who = {HUMAN: "A human", **{name: f"The computer: {name}" for name in PLAYERS}}
        field = Rect(body.x + 190, body.y + 34, body.w - 190, 32)
        for side, player in self.players.items():
            kit.label((body.x, field.y, 180, 32), capitalised(side))
            kit.choice(field, who, player, partial(self.players.__setitem__, side))
            field = field.move(0, 42)
        kit.label((body.x, field.y, 180, 32), "Dice")
        dice = {False: "New ones", True: "The same run as before"}
        kit.choice(field, dice, self.same_dice, partial(setattr, self, "same_dice"))
        self.buttons(kit, body, {"Play": self._play, "Cancel": self.window.close})

    def shortcuts(self) -> Sequence[Key]:
        return (Key("Enter", "Play", self._play), *super().shortcuts())

    def _play(self) -> None:
        reel, source = self.replay.reel, self.replay.source
        if source and source.parent == autosaves_folder():
            # Only the latest autosaves are kept, and the new one must not push this one out.
            with suppress(OSError):
                source.touch()
        autosave = Autosave(reel.branch(reel.history.seed if self.same_dice else randbelow(10**9)))
        try:
            autosave.write(self.players)
            self.replay.resume(autosave.path)
        except InputError as error:
            complain(self.window, "The game cannot go on", error)
