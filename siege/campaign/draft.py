"""A campaign being changed by one step of the rules after another.

A step is a function, kept on the agenda by its name, which is therefore part of a save. It asks at most one thing, and
does so before it changes anything. If the answer is not in hand it stops there, and is run again when the answer comes.
So what a step offers is always worked out from the figures as they stand, even after the umpire has changed them.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

from msgspec.structs import replace

from siege.campaign import events as told
from siege.campaign.actions import Action, Answer, Reply
from siege.campaign.decisions import Asked, Waiting
from siege.campaign.events import Change, Event
from siege.campaign.offers import Offer, yes_or_no
from siege.campaign.pieces import MOST_POPULARITY, SENATE, Expedition, Revolt
from siege.campaign.state import Campaign, Finish, Task, named
from siege.campaign.troops import IN_ROME, POOL, Quarter, Station, Troops, against, total
from siege.game.dice import misdraw, misroll
from siege.game.terms import Chance, Drawn, Lot, Over, Refusal, Roll

Step = Callable[["Draft", Task], None]
Offers = Callable[[], Iterable[Offer]]
STEPS: dict[str, Step] = {}
NOT_NOW = Refusal("turn", "That cannot be done at this point in the turn.")


def step(function: Step) -> Step:
    assert function.__name__ not in STEPS
    STEPS[function.__name__] = function
    return function


def task(function: Step, place: str = "", senator: str = "", count: int = 0, names: Iterable[str] = ()) -> Task:
    return Task(function.__name__, place, senator, count, tuple(names))


class Waits(Exception):
    def __init__(self, waiting: Waiting, offers: Offers = tuple) -> None:
        self.waiting, self.offers = waiting, offers


class Refused(Exception):
    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


def refuse(refusal: Refusal | None) -> None:
    if refusal:
        raise Refused(refusal)


class Draft:
    def __init__(self, campaign: Campaign, answer: Action | None = None) -> None:
        self.now, self.answer = campaign, answer
        self.events: list[Event] = []

    def advance(self) -> None:
        """Run the next step. Raises `Waits`, leaving the step on the agenda, or `Refused`."""
        before = self.now
        self.set(agenda=before.agenda[1:])
        try:
            STEPS[before.agenda[0].step](self, before.agenda[0])
        except Waits:
            self.now = before
            raise

    def then(self, *tasks: Task) -> None:
        """These come next, before whatever was already on the agenda."""
        self.set(agenda=(*tasks, *self.now.agenda))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def note(self, subject: str, change: Change, rule: str, other: str = "") -> None:
        self.tell(told.Changed(subject, change, rule, other))

    def finish(self, ending: Finish) -> None:
        if not self.now.ending:
            self.tell(told.Concluded(ending))
            self.set(ending=ending, waiting=Over())

    def take(self, waiting: Waiting, offers: Offers = tuple) -> Action:
        if self.answer is None:
            raise Waits(waiting, offers)
        answer, self.answer = self.answer, None
        return answer

    def roll(self, dice: int, purpose: str) -> tuple[int, ...]:
        if not dice:
            return ()
        chance = Chance(dice, purpose)
        answer = self.take(chance)
        if not isinstance(answer, Roll):
            raise Refused(NOT_NOW)
        refuse(misroll(chance, answer))
        return answer.dice

    def test(self, purpose: str, rule: str, bonus: int, needs: int) -> bool:
        (die,) = self.roll(1, purpose)
        self.tell(told.Tested(purpose, rule, die, bonus, needs))
        return die + bonus >= needs

    def draw(self, items: Sequence[str], count: int, purpose: str) -> tuple[int, ...]:
        """No lot is drawn if it could make no difference."""
        if not 0 < count < len(items) or len(set(items)) == 1:
            return tuple(range(min(count, len(items))))
        lot = Lot(tuple(items), count, purpose)
        answer = self.take(lot)
        if not isinstance(answer, Drawn):
            raise Refused(NOT_NOW)
        refuse(misdraw(lot, answer))
        return answer.picks

    def draw_units(self, troops: Troops, count: int, purpose: str) -> Troops:
        units = troops.units()
        return total(units[pick] for pick in self.draw([str(unit) for unit in units], count, purpose))

    def ask(self, question: Asked, offers: Offers) -> Reply:
        return self.accept(self.take(question, offers), offers)

    def accept(self, answer: Action, offers: Offers) -> Reply:
        offer = next((offer for offer in offers() if offer.concerns(answer)), None)
        refuse(offer.judge(cast(Reply, answer)) if offer else NOT_NOW)
        return cast(Reply, answer)

    def agrees(self, question: Asked, rule: str) -> bool:
        return self.ask(question, lambda: yes_or_no(rule)) == Answer(True)

    def set(self, **changes: Any) -> None:
        self.now = replace(self.now, **changes)

    def set_senator(self, name: str, **changes: Any) -> None:
        self.set(senators=_changed(self.now.senators, self.now.senator(name), changes))

    def set_province(self, name: str, **changes: Any) -> None:
        self.set(provinces=_changed(self.now.provinces, self.now.province(name), changes))

    def set_war(self, name: str, **changes: Any) -> None:
        self.set(wars=_changed(self.now.wars, self.now.war(name), changes))

    def set_expedition(self, target: str, **changes: Any) -> None:
        if not self.now.expedition(target):
            self.set(expeditions=(*self.now.expeditions, Expedition(target)))
        self.set(expeditions=_changed(self.now.expeditions, self.now.expedition(target), changes))

    def set_omens(self, **changes: Any) -> None:
        self.set(omens=replace(self.now.omens, **changes))

    @property
    def revolt(self) -> Revolt:
        assert self.now.revolt
        return self.now.revolt

    def set_revolt(self, **changes: Any) -> None:
        self.set(revolt=replace(self.revolt, **changes))

    def pay(self, purse: str, amount: int, rule: str, label: str) -> None:
        """Into the purse, or out of it if `amount` is below 0."""
        if not amount:
            return
        self.tell(told.Paid(purse, amount, rule, label))
        treasury = self.now.purse(purse) + amount
        if purse == SENATE:
            self.set(treasury=treasury)
        elif faction := named(self.now.factions, purse):
            self.set(factions=_changed(self.now.factions, faction, {"treasury": treasury}))
        else:
            self.set_senator(purse, treasury=treasury)

    def spend(self, purses: Iterable[str], cost: int, rule: str, label: str) -> None:
        """From each purse in turn, as far as it goes."""
        for purse in purses:
            share = min(cost, self.now.purse(purse))
            self.pay(purse, -share, rule, label)
            cost -= share

    def stir(self, by: int, rule: str, label: str) -> None:
        unrest = max(self.now.unrest + by, 0)
        if unrest != self.now.unrest:
            self.tell(told.UnrestChanged(unrest - self.now.unrest, unrest, rule, label))
            self.set(unrest=unrest)

    def honour(self, name: str, popularity: int, influence: int, rule: str) -> None:
        if name and (senator := self.now.senator(name)).alive:
            popularity = min(popularity, MOST_POPULARITY - senator.popularity)
            self.tell(told.Honoured(name, popularity, influence, rule))
            self.set_senator(name, popularity=senator.popularity + popularity, influence=senator.influence + influence)

    def put(self, station: Station, troops: Troops) -> None:
        match station.quarter:
            case Quarter.POOL:
                self.set(pool=Troops(troops.all_legions, fleets=troops.fleets))
            case Quarter.ROME:
                self.set(reserve=troops)
            case Quarter.PROVINCE:
                self.set_province(station.name, troops=troops)
            case Quarter.FORCE:
                self.set_expedition(station.name, troops=troops)
            case Quarter.REBEL_ARMY:
                self.set_revolt(troops=troops)
            case Quarter.CONVOY:
                assert self.revolt.convoy
                self.set_revolt(convoy=replace(self.revolt.convoy, troops=troops))

    def move(self, troops: Troops, source: Station, to: Station, rule: str) -> None:
        if troops:
            self.tell(told.Transferred(troops, source, to, rule))
            self.put(source, self.now.troops(source) - troops)
            self.put(to, self.now.troops(to) + troops)

    def give_up(self, troops: Troops, source: Station, rule: str) -> None:
        """Roman units go back to Rome, and provincial ones are disbanded."""
        self.move(troops.roman, source, IN_ROME, rule)
        self.move(troops - troops.roman, source, POOL, rule)

    def bring_home(self, target: str, rule: str) -> None:
        self.give_up(self.now.troops(against(target)), against(target), rule)
        self.set(expeditions=tuple(force for force in self.now.expeditions if force.target != target))

    def promote(self, station: Station, senator: str) -> None:
        """One regular legion there, if there is one, becomes a veteran."""
        if (troops := self.now.troops(station)).legions:
            patron = senator if senator and self.now.senator(senator).alive else ""
            self.tell(told.Promoted(station, patron))
            self.put(station, troops - Troops(legions=1) + Troops(veterans=(patron,)))


def _changed(pieces: tuple[Any, ...], old: Any, changes: dict[str, Any]) -> Any:
    return tuple(replace(piece, **changes) if piece is old else piece for piece in pieces)
