"""A position in a few lines, played through the public actions with dice that the test gives."""

import tomlkit

from siege.campaign.actions import Adjourn, Answer, Wait
from siege.campaign.decisions import Sitting, Taxing
from siege.campaign.play import apply, begin, offers
from siege.campaign.state import Phase
from siege.campaign.strengths import fleet_support, land_strength, worth
from siege.files.campaigns import parse_campaign
from siege.game.terms import Chance, Drawn, Lot, Refusal, Roll

SENATORS = {
    "Julius": {"faction": "Julians"},
    "Calpurnius": {"faction": "Julians"},
    "Cornelius": {"influence": 30},
    "Fabius": {},
}


def board(phase, provinces=None, wars=(), forces=None, senators=None, julians=0, **keys):
    """Julius (MIL 4) and Calpurnius (1) are a faction; Cornelius and Fabius (4 each) are unaligned."""
    people = {name: SENATORS.get(name, {}) | (senators or {}).get(name, {}) for name in SENATORS | (senators or {})}
    factions = dict.fromkeys(each["faction"] for each in people.values() if each.get("faction"))
    file = {
        "phase": phase,
        "italy": "printed",
        "treasury": 500,
        "senator": [{"name": name} | each for name, each in people.items()],
        "faction": [{"name": name, "treasury": julians if name == "Julians" else 0} for name in factions],
        "province": [{"name": name} | each for name, each in (provinces or {}).items()],
        "war": [{"name": war} if isinstance(war, str) else war for war in wars],
        "force": [{"against": target, "commander": "Cornelius"} | each for target, each in (forces or {}).items()],
    }
    return Game(begin(parse_campaign(tomlkit.dumps(file | keys))))


class Game:
    def __init__(self, campaign):
        self.now, self.events = campaign, []

    def play(self, *actions):
        for action in actions:
            outcome = apply(self.now, action)
            assert not isinstance(outcome, Refusal), (outcome, self.now.waiting)
            self.now = outcome[0]
            self.events += outcome[1]
        return self

    def refuses(self, action):
        refusal = apply(self.now, action)
        assert isinstance(refusal, Refusal)
        return refusal.rule

    def roll(self, *totals):
        """Each as the total of however many dice are awaited."""
        for total in totals:
            assert isinstance(self.now.waiting, Chance), self.now.waiting
            each, more = divmod(total, self.now.waiting.dice)
            self.dice(*(each + (die < more) for die in range(self.now.waiting.dice)))
        return self

    def dice(self, *dice):
        return self.play(Roll(dice))

    def draw(self, *words):
        """The first items that contain those words."""
        assert isinstance(self.now.waiting, Lot), self.now.waiting
        picks = []
        for word in words:
            items = list(enumerate(self.now.waiting.items))
            exact = [n for n, item in items if item == word and n not in picks]
            picks.append((exact or [n for n, item in items if word in item and n not in picks])[0])
        return self.play(Drawn(tuple(picks)))

    def spared(self):
        """Every lot that is awaited kills nobody, draws no card, and takes the last units listed."""
        while isinstance(lot := self.now.waiting, Lot):
            if "blank" in lot.items or "chit" in lot.purpose:
                self.draw("blank" if "blank" in lot.items else lot.items[-3])
            else:
                self.play(Drawn(tuple(range(len(lot.items)))[-lot.count :]))
        return self

    def until(self, phase):
        """On to that phase, in a quiet year in which nobody does anything."""
        while self.now.phase is not Phase(phase):
            waiting = self.now.waiting
            if isinstance(waiting, Lot):
                self.draw("blank")
            elif isinstance(waiting, Chance):
                self.roll({Phase.FORUM: 8, Phase.POPULATION: 14}.get(self.now.phase, 3 * waiting.dice))
            elif isinstance(waiting, Sitting | Taxing):
                self.play(Adjourn() if isinstance(waiting, Sitting) else Answer(False))
            else:
                first = offers(self.now)[0].action
                self.play(Answer(False) if isinstance(first, Answer) else Wait() if first == Wait() else first)
        return self

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def strength(self, province):
        province = self.now.province(province)
        return worth(land_strength(self.now, province)), worth(fleet_support(self.now, province))

    def troops(self, province):
        return self.now.province(province).troops

    def force(self, target):
        return self.now.expedition(target).troops

    def offered(self, kind):
        return [offer.action for offer in offers(self.now) if isinstance(offer.action, kind) and not offer.refusal]
