"""The two armies before Rome, and the three ways to fight it out."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect, Surface

from siege.battle.armies import army_lists
from siege.battle.forces import Side
from siege.campaign import muster
from siege.campaign.actions import Report, Upshot
from siege.campaign.state import Campaign
from siege.draw.palette import LIVERY
from siege.files.saves import HUMAN
from siege.game.terms import Refusal
from siege.ui.campaign import markup
from siege.ui.campaign.papers import OrderOfBattle
from siege.ui.dialogs import Dialog, Question
from siege.ui.game_screen import GameScreen
from siege.ui.games import DEPUTY
from siege.ui.kit import Kit, plain, rule_link, tinted
from siege.ui.match import Match
from siege.ui.round.backdrop import backdrop
from siege.ui.round.parade import parade
from siege.ui.round.step import READING
from siege.ui.theme import DIM, WELL
from siege.ui.window import Key, Window
from siege.words.campaign import UPSHOTS
from siege.words.phrases import capitalised, counted
from siege.words.story import heading


class Muster(GameScreen):
    def __init__(self, window: Window, match: Match, done: Callable[[], object]) -> None:
        super().__init__(window, match, done)
        self.campaign: Campaign = match.state
        assert self.campaign.table
        self.rome = self.campaign.table
        self._fighting = False
        self._shown_for, match.aside = 0.0, True

    def build(self, kit: Kit) -> None:
        page = kit.centred(1160, 660)
        kit.plate(page)
        box = page.inflate(-56, -36)
        kit.label((box.x, box.y, box.w - 110, 44), "The muster before Rome", "title")
        kit.button((box.right - 100, box.y + 8, 100, 28), "Menu (Esc)", self._open_menu)
        opening = "The Senate is shut in the city." if self.campaign.shut_in else "The armies meet under the walls."
        lead = f"{opening} The stronger side fields a full army, and the other its share by strength. "
        kit.text((box.x, box.y + 48, box.w, 28), lead + rule_link("muster"), "prose")
        half = box.w // 2 - 8
        with kit.alike():
            for number, side in enumerate(Side):
                self._show_army(kit, Rect(box.x + number * (half + 16), box.y + 86, half, 384), side)
        self._foot, self._progress = Rect(box.x, box.y + 486, box.w, box.h - 486), kit.part()
        if self._fighting:
            kit.button((self._foot.centerx - 130, self._foot.y + 76, 260, 42), "Stop  (Esc)", self.show_next)
        else:
            self._show_ways(kit, self._foot)

    def _show_army(self, kit: Kit, box: Rect, side: Side) -> None:
        roster, player = self.rome.roster(side), self.match.player(side)
        kit.plate(box, WELL, None)
        kit.plate((*box.topleft, box.w, 3), LIVERY[side].main, None)
        box = box.inflate(-28, -20)
        kit.label((*box.topleft, box.w, 26), roster.name, "heading")
        who = player if player == HUMAN else f"computer, {player}"
        kit.label(
            (box.x, box.y + 26, box.w, 20), f"{side.title()} · {counted(len(roster.units), 'element')} · {who}", "dim"
        )
        levies = (levy for levy in self.campaign.levies if levy.side is side)
        lists = ", ".join(f"{levy.elements} from {army_lists()[levy.list].title}" for levy in levies)
        strength = markup.column("Strength", muster.strength(self.campaign, side))
        kit.text((box.x, box.y + 50, box.w, 136), f"{strength}<br>{plain(lists)}.")
        parade(kit, Rect(box.x, box.y + 192, box.w, box.h - 192), side, roster.units, 110)

    def _show_ways(self, kit: Kit, box: Rect) -> None:
        ways: tuple[tuple[str, dict[str, Callable[[], object]]], ...] = (
            ("Deploy and fight the battle here, and any assault after it.", {"Fight on screen  (Enter)": self._fight}),
            (
                "It fights this round for both sides, and brings back the result.",
                {"Leave it to the computer  (C)": self._delegate},
            ),
            (
                "With your own figures. The game is autosaved while you fight.",
                {"Print the order of battle…  (P)": self._print, "Type in the result…  (T)": self._type_in},
            ),
        )
        width = (box.w - 32) // 3
        with kit.alike():
            for number, (words, buttons) in enumerate(ways):
                x, height = box.x + number * (width + 16), 84 // len(buttons)
                for row, (text, press) in enumerate(buttons.items()):
                    kit.button((x, box.y + height * row, width, height - 4), text, press, "menu" if number else "first")
                kit.text((x, box.y + 88, width, 44), tinted(words, DIM))

    def refresh(self) -> None:
        words = f"The computer is fighting. {heading(self.match.state)}" if self._fighting else ""
        if self._progress.renew(words) and words:
            self._progress.label((self._foot.x, self._foot.y + 24, self._foot.w, 32), words, "phase")

    def shortcuts(self) -> Sequence[Key]:
        if self._fighting:
            return (Key("Esc", "Stop the computer", self.show_next),)
        return (
            Key("Enter", "Fight on screen", self._fight),
            Key("C", "Leave it to the computer", self._delegate),
            Key("P", "Print the order of battle", self._print),
            Key("T", "Type in the result", self._type_in),
            Key("Ctrl+Z", "Undo, as far as the last die roll", self._undo),
            *self.game_keys(),
            Key("Esc", "The menu", self._open_menu),
        )

    def draw(self, surface: Surface) -> None:
        surface.blit(backdrop(self.rome, surface.size))

    def _fight(self) -> None:
        self.match.aside = False
        self.show_next()

    def _delegate(self) -> None:
        self._fighting = True
        self.window.rebuild()

    def update(self, seconds: float) -> bool:
        self._shown_for += seconds * self.settings.speed.rate
        if not (self._fighting or self.match.has_human) and self._shown_for > READING:
            self._fight()
            return True
        return self._fighting and self._fight_on()

    def _fight_on(self) -> bool:
        """Whether the other process had more of the round ready."""
        history = self.match.history
        actions = self.window.thinker.answer(DEPUTY, history.state, history.player_seed)
        if actions is None:
            return False
        for action in actions:
            history.play(action)
        self.match.keep()
        if not history.state.table:
            self.show_next()
        return True

    def _print(self) -> None:
        self.window.open(OrderOfBattle(self.window, self.campaign))

    def _type_in(self) -> None:
        self.window.open(Reporting(self.window, self.campaign, self._report))

    def _report(self, report: Report) -> None:
        if isinstance(refusal := self.match.play(report), Refusal):
            self.window.open(Question(self.window, "That cannot be so", refusal.message))
        else:
            self.match.news.clear()
            self.show_next()


class Reporting(Dialog):
    """How a round went on a real table."""

    def __init__(self, window: Window, campaign: Campaign, report: Callable[[Report], object]) -> None:
        super().__init__(window)
        self.campaign, self.report = campaign, report
        self.upshot: Upshot | None = None
        self.lost, self.fell = [0] * len(campaign.levies), False

    def build(self, kit: Kit) -> None:
        levies = self.campaign.levies
        body = self.frame(kit, "The result from your table", 980, 190 + 36 * max(len(Upshot), len(levies) + 1))
        kit.label((body.x, body.y, 400, 26), "How the round ended", "heading")
        for number, upshot in enumerate(Upshot):
            at = body.x, body.y + 36 * (number + 1), 400, 32
            kit.button(
                at, capitalised(UPSHOTS[upshot]), partial(self._set, "upshot", upshot), "row", lit=upshot is self.upshot
            )
        x = body.x + 430
        kit.label((x, body.y, 400, 26), "Elements destroyed or starved", "heading")
        for number, levy in enumerate(levies):
            y, lost = body.y + 36 * (number + 1), self.lost[number]
            kit.label((x, y, 340, 32), f"{self.campaign.player(levy.side)}: {army_lists()[levy.list].title}")
            kit.button((body.right - 150, y, 36, 32), "−", partial(self._lose, number, -1) if lost else None)
            kit.label((body.right - 112, y, 74, 32), f"{lost} of {levy.elements}", "phase")
            kit.button(
                (body.right - 36, y, 36, 32), "+", partial(self._lose, number, 1) if lost < levy.elements else None
            )
        y = body.y + 36 * (len(levies) + 1)
        kit.label((x, y, 340, 32), "The Senate's general was among them")
        kit.button(
            (body.right - 150, y, 150, 32),
            "Yes" if self.fell else "No",
            partial(self._set, "fell", not self.fell),
            lit=self.fell,
        )
        self.buttons(
            kit, body, {"Back to the map": self._send if self.upshot else None, "Cancel": self.window.close}, 180
        )

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self.window.rebuild()

    def _lose(self, levy: int, more: int) -> None:
        self.lost[levy] += more
        self.window.rebuild()

    def _send(self) -> None:
        assert self.upshot
        self.report(Report(self.upshot, tuple(self.lost), self.fell))
