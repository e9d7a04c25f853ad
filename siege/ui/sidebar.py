"""The column beside the table: the fight or the selection in hand, and the buttons that go on from it."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from siege.battle.actions import EndMoves, Exert, Follow, Ready
from siege.battle.forces import Side
from siege.battle.groups import group_of
from siege.battle.morale import ranking
from siege.battle.odds import odds
from siege.battle.snapping import post_at
from siege.battle.state import Aiming, Deploying, Exerting, Following, Swapping
from siege.game.terms import Refusal
from siege.ui import cards
from siege.ui.combat_panel import combat_panel
from siege.ui.controls import Controls
from siege.ui.dialogs import Answers
from siege.ui.director import Combat
from siege.ui.kit import Kit, plain, rule_link
from siege.words.banner import prompt
from siege.words.phrases import counted

DWELL = 0.08
"""Seconds for which the pointer rests before the panel follows it: laying out text would make a drag stutter."""

Press = Callable[[], object] | None


class Sidebar:
    """What continues is never where a bound is ended, so that one click too many costs nothing."""

    def __init__(
        self,
        kit: Kit,
        box: Rect,
        controls: Controls,
        report: Callable[[], object],
        ask: Callable[[str, str, Answers], object],
    ) -> None:
        self.ask = ask
        self.controls, self.director, self.open_report = controls, controls.director, report
        kit.plate(box)
        inner = box.inflate(-24, -20)
        self._foot = Rect(inner.x, inner.bottom - 42, inner.w, 42)
        self._row = Rect(inner.x, self._foot.y - 44, inner.w, 36)
        self._body = Rect(inner.x, inner.y, inner.w, self._row.y - inner.y - 6)
        self._body_kit, self._row_kit, self._foot_kit = kit.part(), kit.part(), kit.part()
        self._tray_kit = kit.part()
        self._held: object = None
        self._previewing = False
        self.offers_choices = True

    def refresh(self) -> None:
        hand = self.director.hand
        # The pointer may have come off the table to follow a link in the odds that it was showing.
        reading = hand.selected and hand.pointer is None
        held = hand, hand.selected, id(self.director.recalled)
        if self._held != held or (self.controls.still >= DWELL and not (reading and self._previewing)):
            self._fill_body()
        self._held = held
        tray = self.director.tray
        self._buttons(self._row_kit, self._row, self._choices() if self.offers_choices and not tray else [])
        self._buttons(self._foot_kit, self._foot, [] if tray else self._steps())
        if tray:
            tray.show(self._tray_kit, self._foot)
        else:
            self._tray_kit.renew(None)

    def point_at(self, pixel: tuple[int, int]) -> None:
        """A combat's report stays while the pointer is on it."""
        self.director.held = self._body_kit.pixels(self._body).collidepoint(pixel)

    def _fight(self) -> tuple[object, Callable[[], Combat]] | None:
        """The fight to show, if any: something to know it by, and how to work it out."""
        director, hand = self.director, self.director.hand
        if report := director.report:
            rolling = director.playback and director.playback.rolling
            return (id(report), bool(rolling)), lambda: report._replace(fought=None) if rolling else report
        if recalled := director.recalled:
            return (id(recalled), False), lambda: recalled
        if fight := director.fight_in_view:
            battle = director.battle
            return (hand, fight), lambda: Combat(hand.position, fight, odds(hand.position, fight, battle.bound.moved))
        if isinstance(waiting := director.battle.waiting, Exerting) and director.waits_for_player:
            return hand, partial(director.as_rolled, waiting)
        if target := self.controls.target:
            return (hand, target.fight, target.odds), lambda: Combat(target.plan.position, target.fight, target.odds)
        post = None if hand.pointer is None else post_at(hand.position, hand.pointer)
        if post in hand.threats and not isinstance(threat := hand.threats[post], Refusal):
            return (hand, hand.selected, post), lambda: Combat(*threat, odds(*threat))
        latest = director.latest
        if latest and not hand.selected and not director.match.is_for_a_human(director.match.battle):
            return (id(latest), False), lambda: latest
        return None

    def _fill_body(self) -> None:
        kit, box, hand, scale = self._body_kit, self._body, self.director.hand, self.director.settings.scale
        shown, tray = self._fight(), self.director.tray
        if tray:
            box = Rect(box.x, box.y, box.w, self._foot.bottom - tray.height - box.y)
        self._previewing = bool(shown)
        if shown:
            if kit.renew((shown[0], box.h)):
                combat_panel(kit, box, *shown[1]())
        elif tray:
            if kit.renew(tray):
                cards.pip_roll(kit, box, hand.battle)
        elif self._is_following():
            if kit.renew(hand):
                kit.label((box.x, box.y, box.w, 26), "Through the gate?", "heading")
                words = f"{plain(prompt(hand.battle))} {rule_link('follow-through-gate')}"
                kit.text((box.x, box.y + 30, box.w, 160), words, "prose")
        elif not hand.selected:
            if kit.renew(
                hand.battle if hand.battle.is_big else (hand.deploying, isinstance(hand.battle.waiting, Swapping))
            ):
                cards.guide(kit, box, hand, self.director.match.teaches)
        elif kit.renew((hand, hand.selected, hand.forming, scale)):
            if hand.only:
                cards.element_card(kit, box, hand, hand.only, scale, lambda target: self.controls.order(target.order))
            else:
                cards.group_card(kit, box, hand)

    def _is_following(self) -> bool:
        return self.director.waits_for_player and isinstance(self.director.battle.waiting, Following)

    def answer(self, yes: bool) -> None:
        """To the question that the battle asks, if it asks one."""
        match self.director.battle.waiting:
            case Following():
                self.controls.order(Follow(yes))
            case Exerting():
                self.controls.order(Exert(yes))

    def _choices(self) -> list[tuple[str, Press, int]]:
        """Each is its text, what it does, and its share of the row. A share of 3 or more is the usual thing to do."""
        director, controls, hand = self.director, self.controls, self.director.hand
        if director.report:
            return [("Continue  (Space)", director.carry_on, 3)]
        if director.on_offer:
            after = partial(setattr, director, "chosen", (director.chosen + 1) % len(director.on_offer))
            if isinstance(director.battle.waiting, Aiming):
                return [("Next (Tab)", after, 2), ("Shoot this  (F)", director.fight, 3)]
            return [("Next (Tab)", after, 2), ("Fight  (F)", director.fight, 3), ("All in turn", self.fight_all, 2)]
        waiting = director.battle.waiting
        if director.waits_for_player and isinstance(waiting, Following | Exerting):
            yes, no = ("Follow", "Stay") if isinstance(waiting, Following) else ("Add +1", "Keep it")
            return [(f"{yes} (Y)", partial(self.answer, True), 3), (f"{no} (N)", partial(self.answer, False), 2)]
        if hand.side and isinstance(waiting, Deploying):
            return self._before_the_battle(hand.side)
        if hand.commands and hand.members[0] in hand.wavering:
            return [("Hold in place (H)", controls.hold_fast, 1)]
        if hand.commands and hand.is_engaged:
            return [("Break off (B)", controls.break_off, 1)]
        if hand.corners:
            return [("Stay in line (C)" if hand.forming else "Form a column (C)", controls.form_column, 1)]
        if hand.commands and hand.only and len(group_of(hand.position, hand.only)) > 1 and not hand.is_spent:
            return [("Select its whole group (G)", controls.select_group, 1)]
        if recalled := director.recalled:
            number = director.recent.index(recalled) + 1
            words = f"Fight {number} of {len(director.recent)}: {'earlier' if number > 1 else 'close'} (K)"
            return [(words, director.look_back, 1)]
        if hand.side and director.recent and not hand.selected:
            return [(f"Look back at {counted(len(director.recent), 'fight')} (K)", director.look_back, 1)]
        return []

    def _before_the_battle(self, side: Side) -> list[tuple[str, Press, int]]:
        director, order = self.director, ranking(self.director.hand.battle.army(side))
        choices: list[tuple[str, Press, int]] = []
        if director.match.laying is not None:
            words = "Change the field" if director.position.ground.is_field else "Move the works"
            choices.append((words, director.lay_again, 2))
        if len(order) > 1:
            words = "Dice order: " if choices else "Highest die first: commands "
            choices.append((words + ", ".join(str(n + 1) for n in order), self.controls.rerank, 2))
        return choices

    def fight_all(self) -> None:
        self.director.fight(every=True)

    def go_on(self) -> None:
        """Ends the deployment or the moves, if that is what the player is at."""
        hand = self.director.hand
        if savable := [element for element in hand.wavering if hand.battle.bound.pips[element.command]]:
            text = (
                f"{counted(len(savable), 'demoralised element')} will flee, and there are PIPs left to stop that."
                " They are marked with a red !. Select one, or its group, and press H to hold it in place."
            )
            self.ask(
                "Let them flee?", text, {"Go back": None, "Let them flee": partial(self.controls.order, EndMoves())}
            )
        elif hand.side:
            self.controls.order(Ready() if hand.deploying else EndMoves())
        elif self.director.is_over and self.director.match.is_over:
            self.open_report()

    def _steps(self) -> list[tuple[str, Press, int]]:
        director, hand, match = self.director, self.director.hand, self.director.match
        if director.is_over and match.is_over:
            return [("Who holds Rome  (Enter)", self.go_on, 3)]
        free = not director.report and match.is_for_a_human(match.battle)
        return [
            ("Undo", director.undo if free and match.can_undo else None, 1),
            ("Redo", director.redo if free and match.history.can_redo else None, 1),
            (f"{'Ready' if hand.deploying else 'End moves'}  (Enter)", self.go_on if hand.side else None, 4),
        ]

    def _buttons(self, kit: Kit, row: Rect, buttons: list[tuple[str, Press, int]]) -> None:
        if kit.renew((self.director.chosen, [(text, press is None) for text, press, _ in buttons])):
            x, shares = float(row.x), sum(share for _, _, share in buttons)
            for text, press, share in buttons:
                width = (row.w + 4) * share / shares
                kit.button((round(x), row.y, round(width) - 4, row.h), text, press, "primary" * (share >= 3))
                x += width
