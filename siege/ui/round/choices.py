"""The steps at which one side picks one of a few things, each on a card that says what it would mean."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from siege.battle.forces import Side
from siege.battle.troops import TROOPS
from siege.rome.actions import ComeOut, Despoil, Pick, Resolve
from siege.rome.grain import prospect
from siege.rome.roster import Unit
from siege.rome.state import Course, Naming, Plunder, Starving
from siege.ui.kit import Kit, plain, rule_link
from siege.ui.round.parade import figure, parade
from siege.ui.round.step import StepScreen, cite, cited
from siege.ui.window import Key
from siege.words import steps
from siege.words.phrases import capitalised
from siege.words.round import COURSES, company_name, prospect_lines


class Card(NamedTuple):
    """`words` are markup. `units` are the defender's that it brings or removes."""

    title: str
    action: Any
    words: str
    is_open: bool = True
    units: tuple[Unit, ...] = ()


class Choosing(StepScreen):
    @abstractmethod
    def cards(self) -> list[Card]: ...

    def own_keys(self) -> Sequence[Key]:
        cards = enumerate(self.cards()[:9], 1) if self.asks else ()
        return [Key(str(n), card.title, partial(self.answer, card.action)) for n, card in cards if card.is_open]

    def fill(self, kit: Kit, box: Rect) -> None:
        cards = self.cards()
        columns = min(len(cards), 4) if len(cards) <= 8 else 6
        rows = -(-len(cards) // columns)
        width, height = (box.w + 12) // columns - 12, (box.h + 12) // rows - 12
        with kit.alike():
            for number, card in enumerate(cards):
                at = Rect(box.x + (width + 12) * (number % columns), box.y + (height + 12) * (number // columns), 0, 0)
                at.size = width, height
                taken = bool(self.news and self.news.step.action == card.action)
                self.chosen(kit, at, taken)
                self.fill_card(kit, Rect(at.x + 10, at.y + 56, at.w - 20, at.h - 62), card)
                if self.asks:
                    press = partial(self.answer, card.action) if card.is_open else None
                    kit.button((at.x + 6, at.y + 6, at.w - 12, 42), card.title, press, "primary" * card.is_open)
                else:
                    kit.label((at.x + 10, at.y + 6, at.w - 14, 42), card.title, "name")
                if taken:
                    words = f"The computer chose: {card.title.lower()}."
                    kit.label((self.foot.x, self.foot.y, self.foot.w - 270, self.foot.h), words, "heading")

    def fill_card(self, kit: Kit, box: Rect, card: Card) -> None:
        room = 66 * (0 < len(set(card.units)) <= 2)
        kit.text((box.x, box.y, box.w, box.h - room), card.words)
        if room:
            parade(kit, Rect(box.x, box.bottom - room, box.w, room), Side.DEFENDER, card.units, 76)


class AttackersChoice(Choosing):
    title, rule = "The attacker's choice", "attackers-choice"

    def lead(self) -> str:
        return f"{plain(steps.standing_of_the_siege(self.rome))} {cite(self.rule)}"

    def cards(self) -> list[Card]:
        cards = []
        for course in Course:
            seen = prospect(self.rome, course)
            title, words = "Do both" if course is Course.BOTH else COURSES[course], cited(prospect_lines(seen))
            shown = () if seen.refusal else seen.removed or seen.mob
            cards.append(Card(title, Resolve(course), words, not seen.refusal, shown))
        return cards


class ComingOut(Choosing):
    title, rule = "Shut in", "attackers-choice"

    def lead(self) -> str:
        return f"{plain(steps.standing_of_the_siege(self.rome))} Does the defender come out and fight?"

    def cards(self) -> list[Card]:
        options = (False, "Stay behind the walls"), (True, "Come out and fight")
        return [Card(title, ComeOut(fight), cited(steps.sortie_lines(self.rome, fight))) for fight, title in options]

    def fill_card(self, kit: Kit, box: Rect, card: Card) -> None:
        kit.text(box.inflate(-20, -16), card.words, "prose")


class Spoils(Choosing):
    title, rule = "Rome falls", "rome-falls"

    def lead(self) -> str:
        return f"{plain(steps.how_it_fell(self.rome))} The victor chooses what becomes of the city."

    def cards(self) -> list[Card]:
        options = (Plunder.SACK, "Sack the city"), (Plunder.PROSCRIPTION, "Proscribe the losers")
        return [Card(title, Despoil(how), cited(steps.plunder_lines(self.rome, how))) for how, title in options]

    def fill_card(self, kit: Kit, box: Rect, card: Card) -> None:
        spoils, half = self.rome.terms.spoils(card.action.plunder), box.w // 2
        for number, (what, amount) in enumerate((("loot", spoils.loot), ("prestige", spoils.prestige))):
            x = box.x + 14 + half * number
            kit.label((x, box.y + 6, half - 14, 96), str(amount), "display" if abs(amount) < 1000 else "title")
            kit.label((x, box.y + 100, half - 14, 26), what, "heading")
        kit.text((box.x + 14, box.y + 150, box.w - 28, box.h - 150), card.words, "prose")


class Picking(Choosing):
    """A general to name, or an element to give up."""

    @property
    def waiting(self) -> Naming | Starving:
        assert isinstance(self.rome.between, Naming | Starving)
        return self.rome.between

    @property
    def title(self) -> str:
        return "A new general" if isinstance(self.waiting, Naming) else "Starvation"

    @property
    def rule(self) -> str:
        return "under-the-walls" if isinstance(self.waiting, Naming) else "starvation"

    @property
    def units(self) -> tuple[Unit, ...]:
        return self.rome.roster(self.waiting.side).companies[self.waiting.company].units

    def lead(self) -> str:
        who = capitalised(company_name(self.rome, self.waiting.side, self.waiting.company))
        if isinstance(self.waiting, Naming):
            return f"{who} has no general, and must raise one of its elements to command. {cite(self.rule)}"
        return f"The granaries are empty. {who} must give up an element this round. {cite(self.rule)}"

    def cards(self) -> list[Card]:
        cards = []
        for number in self.waiting.units:
            unit = self.units[number]
            troop, gunners = TROOPS[unit.code], "<br>They serve the artillery." * unit.gunners
            words = (
                f"<b>{unit.code}</b>, {self.units.count(unit)} left<br>"
                f"{rule_link('factor', f'+{troop.against.foot}')} v foot, +{troop.against.mounted} v mounted{gunners}"
            )
            cards.append(Card(capitalised(troop.name), Pick(number), words))
        return cards

    def fill_card(self, kit: Kit, box: Rect, card: Card) -> None:
        picture = Rect(box.x, box.y, box.w, min(box.h - 72, 150))
        figure(kit, picture, self.waiting.side, self.units[card.action.unit])
        style = "small" if box.h < 200 else "prose" if box.w > 220 else ""
        kit.text((box.x, picture.bottom + 4, box.w, box.h - picture.h - 4), card.words, style)
