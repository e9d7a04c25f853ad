"""From strengths on the board to elements on the table, and from elements lost back to units."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, groupby

from siege.battle.armies import ARMY_SIZE, Choice, army_lists
from siege.battle.forces import People, Side
from siege.campaign.cards import PROVINCES
from siege.campaign.pieces import ITALY, SENATE
from siege.campaign.state import Campaign, Levy, Slot
from siege.campaign.strengths import Sum, attack_strength, marching_strength, senates_clash, worth
from siege.campaign.troops import REBEL_ARMY, Station, Troops, against
from siege.rome.grain import BIG_BATTLE
from siege.rome.roster import Company, Roster, Unit

LEGIONS = "II/49"
SMALLEST_COMMAND = 6
STATIONS: dict[Side, Station] = {Side.ATTACKER: REBEL_ARMY, Side.DEFENDER: against(ITALY)}


def nearest(numerator: int, denominator: int) -> int:
    """Halves round up."""
    return (2 * numerator + denominator) // (2 * denominator)


def apportion(count: int, weights: Sequence[int]) -> list[int]:
    """By largest remainder, with ties to the earlier."""
    shares, remainders = zip(*(divmod(count * weight, sum(weights)) for weight in weights), strict=True)
    favoured = sorted(range(len(weights)), key=lambda index: -remainders[index])[: count - sum(shares)]
    return [share + (index in favoured) for index, share in enumerate(shares)]


def strength(campaign: Campaign, side: Side) -> Sum:
    if side is Side.ATTACKER:
        return marching_strength(campaign, campaign.troops(REBEL_ARMY))
    return attack_strength(campaign, senates_clash(campaign, ITALY))


def full_size(campaign: Campaign) -> int:
    return ARMY_SIZE * (BIG_BATTLE if campaign.settings.big_battle else 1)


def size(campaign: Campaign, side: Side) -> int:
    own, enemy = (worth(strength(campaign, each)) for each in (side, side.enemy))
    full = full_size(campaign)
    return full if own >= enemy else max(nearest(full * own, enemy), full // 3)


def slots(campaign: Campaign, side: Side) -> Iterator[Slot]:
    """The general first, then the legions, then each province's armies."""
    troops = campaign.troops(STATIONS[side])
    yield Slot(side, LEGIONS, army_lists()[LEGIONS].choices[0])
    sources = [(LEGIONS, troops.legion_strength)]
    sources += [(PROVINCES[home].list, armies) for home, armies in Counter(troops.armies).items()]
    shares = apportion(size(campaign, side) - 1, [weight for _, weight in sources])
    for (name, _), share in zip(sources, shares, strict=True):
        entries = [(choice, len(list(same))) for choice, same in groupby(army_lists()[name].choices[1:])]
        counts = apportion(share, [len(choice[0]) * times for choice, times in entries])
        yield from (Slot(side, name, _options(entry[0], n)) for entry, n in zip(entries, counts, strict=True) if n)


def _options(choice: Choice, count: int) -> Choice:
    """Single elements may be mixed. A block is taken whole, and scaled."""
    if len(choice[0]) == 1:
        return tuple(combinations_with_replacement([code for (code,) in choice], count))
    blocks = []
    for block in map(Counter, choice):
        shares = zip(block, apportion(count, list(block.values())), strict=True)
        blocks.append(tuple(code for code, share in shares for _ in range(share)))
    return tuple(blocks)


def enrolled(campaign: Campaign, side: Side) -> tuple[Unit, ...]:
    """With the first option of any choice that is still open."""
    codes = [(code, slot.list) for slot in campaign.slots if slot.side is side for code in slot.options[0]]
    return tuple(Unit(code, name, general=not index) for index, (code, name) in enumerate(codes))


def roster(campaign: Campaign, side: Side, units: Sequence[Unit]) -> Roster:
    """A big battle's army is cut into up to three commands, whose owner then names their generals."""
    commands = min(len(units) // SMALLEST_COMMAND, BIG_BATTLE) if campaign.settings.big_battle else 1
    left = iter(units)
    parts = [tuple(next(left) for _ in range(share)) for share in apportion(len(units), [1] * commands)]
    leader = campaign.rebels[0] if side is Side.ATTACKER else f"the {SENATE}"
    return Roster(f"The army of {leader}", People.ROMAN, tuple(Company(part[0].list, part) for part in parts))


def levies(side: Side, army: Roster) -> tuple[Levy, ...]:
    return tuple(Levy(side, name, count) for name, count in Counter(unit.list for unit in army.units).items())


def toll(troops: Troops, levy: Levy, lost: int) -> Troops:
    """The units that go with so many of a levy's elements. The mob stands for none."""
    if levy.list == LEGIONS:
        count = nearest(troops.all_legions * lost, levy.elements)
        return Troops(min(count, troops.legions), troops.veterans[: max(count - troops.legions, 0)])
    homes = {home: armies for home, armies in Counter(troops.armies).items() if PROVINCES[home].list == levy.list}
    return Troops(armies=tuple(home for home in homes for _ in range(nearest(homes[home] * lost, levy.elements))))
