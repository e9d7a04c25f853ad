"""The steps that ask nothing: a battle's result, hunger, the mob, and the end."""

from collections.abc import Callable, Sequence

from pygame import Rect

from siege.battle.forces import Fate, Side
from siege.draw.palette import LIVERY
from siege.draw.picture import picture
from siege.rome import events
from siege.rome.roster import Unit
from siege.rome.state import Rome
from siege.ui.kit import Kit, plain
from siege.ui.round.parade import parade
from siege.ui.round.step import StepScreen, cite, cited
from siege.ui.theme import WELL
from siege.words import ending, steps
from siege.words.round import unfed_name, verdict
from siege.words.story import sentence


def _show(kit: Kit, box: Rect, side: Side, heading: str, units: Sequence[Unit], widest: int = 150) -> None:
    kit.plate(box, WELL, None)
    kit.plate((*box.topleft, box.w, 3), LIVERY[side].main, None)
    kit.label((box.x + 12, box.y + 8, box.w - 24, 24), heading, "name")
    parade(kit, Rect(box.x + 12, box.y + 38, box.w - 24, box.h - 42), side, units, widest)


class _Told(StepScreen):
    @property
    def armies(self) -> Rome:
        assert self.news
        return self.news.after

    @property
    def events(self) -> tuple[object, ...]:
        assert self.news
        return self.news.step.events


class BattleResult(_Told):
    rule = "under-the-walls"

    @property
    def title(self) -> str:
        battle = self.armies.battle
        assert battle and battle.ending
        return ending.battle_headline(battle.ending.winner, battle.position.ground.is_field)

    def lead(self) -> str:
        assert self.armies.battle
        return cited([(ending.why(self.armies.battle), ending.rule_of(self.armies.battle))])

    def fill(self, kit: Kit, box: Rect) -> None:
        battle = self.armies.battle
        assert battle
        for number, side in enumerate(Side):
            elements = [element for element in battle.position.elements if element.side is side]
            fates = list(zip(self.rome.roster(side).units, elements, strict=True))
            dead = [unit for unit, element in fates if element.fate is Fate.DESTROYED]
            fled = sum(element.fate not in (None, Fate.DESTROYED) for element in elements)
            words = f"The {side}: {len(dead)} dead{f', {fled} back from flight' * bool(fled)}"
            words += f", {len(elements) - len(dead)} left to fight on"
            _show(kit, Rect(box.x, box.y - 14 + 148 * number, 450, 140), side, words, dead, 96)
        kit.text((box.x, box.y + 294, 450, 150), cited(steps.aftermath_lines(self.armies)), "prose")
        view = Rect(box.right - 336, box.y - 14, 336, 336)
        kit.image(view, picture(battle.position, kit.pixels(view).size))
        kit.button((view.right - 260, box.bottom - 36, 260, 36), "Replay the game so far", self._open_replay)


class Hunger(_Told):
    title, rule = "The blockade", "blockade"

    def lead(self) -> str:
        told = [event for event in self.events if isinstance(event, events.Blockaded)]
        words = [sentence(self.rome, event) for event in told] or ["The granaries are empty."]
        return f"{plain(' '.join(words))} {cite(self.rule)}"

    def fill(self, kit: Kit, box: Rect) -> None:
        gone = [unit for event in self.events if isinstance(event, events.Blockaded) for unit in event.removed]
        starved = [event.unit for event in self.events if isinstance(event, events.Starved)]
        groups = {f"Sent home: {unfed_name(gone)}": gone, "Given up to hunger": starved}
        shown = {heading: units for heading, units in groups.items() if units}
        for number, (heading, units) in enumerate(shown.items()):
            width = (box.w + 12) // len(shown) - 12
            _show(kit, Rect(box.x + (width + 12) * number, box.y, width, 200), Side.DEFENDER, heading, units)
        top = 220 * bool(shown)
        kit.text((box.x, box.y + top, box.w, box.h - top), cited(steps.hunger_lines()), "prose")


class Mob(_Told):
    title, rule = "The mob rises", "mob"

    def lead(self) -> str:
        return f"The city has never gone hungry, and its people come to the walls. {cite(self.rule)}"

    def fill(self, kit: Kit, box: Rect) -> None:
        units = next(event.units for event in self.events if isinstance(event, events.MobRose))
        _show(kit, Rect(box.x, box.y, box.w, 200), Side.DEFENDER, f"{len(units)} join the defender", units)
        kit.text((box.x, box.y + 220, box.w, box.h - 220), cited(steps.mob_lines(self.armies)), "prose")


class Closing(StepScreen):
    """Behind the closing report, when no table is left to look at."""

    title, rule = "The end", "holding-out"
    _reported = False

    def lead(self) -> str:
        assert self.rome.ending
        return cited([(verdict(self.rome.ending), self.rome.ending.rule)])

    def fill(self, kit: Kit, box: Rect) -> None:
        assert self.rome.ending
        side = self.rome.ending.winner
        roster = self.rome.roster(side)
        _show(kit, box, side, ending.holder(side, roster.name), roster.units)

    def usual(self) -> tuple[str, Callable[[], object]]:
        return "Who holds Rome", self._open_report

    def update(self, seconds: float) -> bool:
        if not self._reported:
            self._reported = True
            self._open_report()
        return super().update(seconds)
