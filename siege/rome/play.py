"""The round, in its order: the field, the pursuit, the attacker's choice, hunger, the assault, and the spoils."""

from typing import cast

from msgspec.structs import replace

from siege.battle import play as battle_play
from siege.battle.actions import Action as BattleAction
from siege.battle.deployment import field_zone
from siege.battle.forces import People, Side
from siege.battle.setup import open_battle
from siege.battle.state import Battle, Ending, Options
from siege.game.dice import misroll
from siege.game.terms import Chance, Game, Over, Refusal, Roll
from siege.rome import events as told
from siege.rome import grain
from siege.rome.actions import Action, ComeOut, Despoil, Lay, Pick, Resolve
from siege.rome.events import Event
from siege.rome.pursuit import pursuit_of, was_routed
from siege.rome.roster import Roster
from siege.rome.state import (
    Course,
    Fall,
    Laying,
    Naming,
    Plunder,
    Plundering,
    Resolving,
    Rome,
    Sallying,
    Stage,
    Starving,
)
from siege.works.ground import Ground
from siege.works.layout import Layout

Events = list[Event]


def begin(rome: Rome) -> Rome:
    """Run on to its first decision a game that has only been given its terms, rosters, stage and any figures so far."""
    return _run_on(rome, [])


def resume(rome: Rome, attacker: Roster, defender: Roster) -> tuple[Rome, tuple[Event, ...]]:
    """Open the next round of an open-ended fight, with the armies as they now are."""
    events: Events = []
    after = _next_round(replace(rome, attacker=attacker, defender=defender, battle=None), events)
    return after, tuple(events)


def apply(rome: Rome, action: Action) -> tuple[Rome, tuple[Event, ...]] | Refusal:
    events: Events = []
    after = _dispatch(rome, action, events)
    return after if isinstance(after, Refusal) else (after, tuple(events))


ROME: Game[Rome, Action, Event] = Game(apply)


def _dispatch(rome: Rome, action: Action, events: Events) -> Rome | Refusal:
    if rome.between is None and rome.battle:
        return _pass_down(rome, rome.battle, cast(BattleAction, action), events)
    match rome.between, action:
        case Laying(), Lay(ground):
            laid = replace(rome, field=ground) if rome.stage is Stage.FIELD else replace(rome, works=ground)
            return unfit_ground(rome, ground) or _run_on(laid, events)
        case Chance() as chance, Roll(dice):
            return misroll(chance, action) or _pursue(rome, (dice[0], dice[1]), events)
        case Naming(side, company, units), Pick(unit) if unit in units:
            return _run_on(_name_general(rome, side, company, unit, events), events)
        case Resolving(), Resolve(course):
            return grain.prospect(rome, course).refusal or _resolve(rome, course, events)
        case Starving(_, company, units), Pick(unit) if unit in units:
            return _run_on(_starve(rome, company, unit, events), events)
        case Sallying(), ComeOut(fight):
            return _run_on(replace(rome, stage=Stage.FIELD if fight else Stage.CHOICE), events)
        case Plundering(), Despoil(plunder):
            return _despoil(rome, plunder, events)
        case Over(), _:
            return Refusal("rome-falls", "The fight for Rome is over.")
    return Refusal("attackers-choice", "That cannot be done at this point in the round.")


def unfit_ground(rome: Rome, ground: Ground) -> Refusal | None:
    if rome.stage is Stage.FIELD and not ground.is_field:
        return Refusal("field-setup", "A field has no works on it: the wall stands behind the defender's edge.")
    if rome.stage is Stage.FIELD:
        for edge in (ground.works.base_edge, ground.works.base_edge.opposite):
            if any(map(field_zone(ground.table, edge).overlaps, ground.water)):
                return Refusal("field-setup", f"A waterway covers ground where an army deploys, on the {edge} edge.")
    if rome.stage is Stage.ASSAULT and ground.is_field:
        return Refusal("assault-setup", "An assault needs bastions and a wall.")
    if rome.is_big and not Layout(table=ground.table).is_big:
        return Refusal("big-battle", "A big battle needs a big table, at least half as wide again as it is deep.")
    return None


def _run_on(rome: Rome, events: Events) -> Rome:
    if not rome.attacker.companies:
        return _settle(rome, Fall.DRIVEN_OFF, events)
    if rome.stage is Stage.PURSUIT:
        return replace(rome, between=Chance(2))
    if not rome.defender.companies:
        return _settle(rome, Fall.SURRENDER, events)
    if rome.stage is Stage.STARVATION:
        return _next_to_starve(rome, events)
    for side in Side:
        for number, company in enumerate(rome.roster(side).companies):
            if not company.is_led:
                if len(company.kinds()) > 1:
                    return replace(rome, between=Naming(side, number, company.kinds()))
                rome = _name_general(rome, side, number, 0, events)
    match rome.stage:
        case Stage.SORTIE:
            return replace(rome, between=Sallying(Side.DEFENDER))
        case Stage.FIELD if rome.field:
            return _open_battle(rome, rome.field, Options(nightfall=rome.terms.field_nightfall), events)
        case Stage.ASSAULT if rome.works:
            return _open_battle(_raise_the_mob(rome, events), rome.works, rome.terms.assault, events)
        case Stage.FIELD | Stage.ASSAULT:
            return replace(rome, between=Laying(Side.DEFENDER))
    return replace(rome, between=Resolving(Side.ATTACKER))


def _with_roster(rome: Rome, side: Side, roster: Roster) -> Rome:
    return replace(rome, **{side.value: roster})


def _name_general(rome: Rome, side: Side, number: int, unit: int, events: Events) -> Rome:
    roster = rome.roster(side)
    events.append(told.GeneralNamed(side, number, roster.companies[number].units[unit]))
    return _with_roster(rome, side, roster.with_company(number, roster.companies[number].led_by(unit)))


def _open_battle(rome: Rome, ground: Ground, options: Options, events: Events) -> Rome:
    events.append(told.BattleOpened(ground.is_field))
    attacker, defender = (rome.roster(side).army(assault=not ground.is_field) for side in Side)
    return replace(rome, between=None, battle=open_battle(ground, attacker, defender, options))


def _pass_down(rome: Rome, battle: Battle, action: BattleAction, events: Events) -> Rome | Refusal:
    outcome = battle_play.apply(battle, action)
    if isinstance(outcome, Refusal):
        return outcome
    battle, happened = outcome
    events += happened
    if not battle.ending:
        return replace(rome, battle=battle)
    attacker, defender = (rome.roster(side).after(battle, side) for side in Side)
    rome = replace(rome, battle=battle, attacker=attacker, defender=defender)
    won = battle.ending.winner is Side.ATTACKER
    if rome.stage is Stage.ASSAULT:
        return _settle(rome, Fall.STORMED, events) if won else _end_round(rome, events)
    if not won:
        if rome.terms.open_ended and battle.ending is not Ending.ATTACKER_DEFEATED:
            return replace(rome, between=Over(), blockade=0)
        return _settle(rome, Fall.DRIVEN_OFF, events)
    return _run_on(replace(rome, stage=Stage.PURSUIT, routed=was_routed(battle)), events)


def _pursue(rome: Rome, dice: tuple[int, int], events: Events) -> Rome:
    pursuit = pursuit_of(rome)
    events.append(told.Pursued(pursuit, dice, pursuit.takes_rome(dice)))
    if pursuit.takes_rome(dice):
        return _settle(rome, Fall.PURSUIT, events)
    return _run_on(replace(rome, stage=Stage.CHOICE), events)


def _resolve(rome: Rome, course: Course, events: Events) -> Rome:
    events.append(told.Resolved(course))
    rome = replace(rome, battle=None)
    if course is Course.ASSAULT:
        return _run_on(replace(rome, stage=Stage.ASSAULT, blockade=0), events)
    if course is Course.NEITHER:
        return _end_round(replace(rome, blockade=0), events)
    cost = grain.prospect(rome, course)
    events.append(told.Blockaded(rome.blockade + 1, cost.prestige, cost.removed))
    hungry = replace(
        rome,
        stage=Stage.STARVATION,
        defender=rome.defender.without(lambda _, unit: grain.lives_on_the_dole(unit)),
        blockade=rome.blockade + 1,
        blockaded=True,
        storm_next=course is Course.BOTH,
        unfed=cost.starves,
        prestige=rome.prestige + cost.prestige,
    )
    return _run_on(hungry, events)


def _next_to_starve(rome: Rome, events: Events) -> Rome:
    """From the last company to the first, so that one dying out renumbers none still to come. A general goes last."""
    if not rome.unfed:
        return _end_round(rome, events)
    number = rome.unfed - 1
    units = rome.defender.companies[number].kinds(but_the_general=True) or (0,)
    if len(units) > 1:
        return replace(rome, between=Starving(Side.DEFENDER, number, units))
    return _run_on(_starve(rome, number, units[0], events), events)


def _starve(rome: Rome, number: int, unit: int, events: Events) -> Rome:
    company = rome.defender.companies[number]
    events.append(told.Starved(number, company.units[unit]))
    thinner = replace(company, units=company.units[:unit] + company.units[unit + 1 :])
    return replace(rome, defender=rome.defender.with_company(number, thinner), unfed=rome.unfed - 1)


def _raise_the_mob(rome: Rome, events: Events) -> Rome:
    if not (units := grain.mob(rome)):
        return rome
    events.append(told.MobRose(units))
    return replace(rome, defender=grain.enlist(rome.defender, units), mob_risen=True)


def _end_round(rome: Rome, events: Events) -> Rome:
    if rome.is_last_round:
        return _settle(rome, Fall.HELD_OUT, events)
    rome = replace(rome, stage=Stage.SORTIE)
    return replace(rome, between=Over()) if rome.terms.open_ended else _next_round(rome, events)


def _next_round(rome: Rome, events: Events) -> Rome:
    events.append(told.RoundBegan(rome.round + 1))
    if rome.storm_next:
        return _run_on(replace(rome, round=rome.round + 1, stage=Stage.ASSAULT, storm_next=False, blockade=0), events)
    return _run_on(replace(rome, round=rome.round + 1), events)


def _settle(rome: Rome, ending: Fall, events: Events) -> Rome:
    events.append(told.Settled(ending))
    rome = replace(rome, ending=ending, stage=Stage.SPOILS)
    if ending.winner is Side.DEFENDER:
        return replace(rome, between=Over())
    if rome.attacker.people is People.ROMAN:
        return replace(rome, between=Plundering(Side.ATTACKER))
    return _despoil(rome, Plunder.SACK, events)


def _despoil(rome: Rome, plunder: Plunder, events: Events) -> Rome:
    spoils = rome.terms.spoils(plunder)
    events.append(told.Despoiled(plunder, spoils))
    loot, prestige = rome.loot + spoils.loot, rome.prestige + spoils.prestige
    return replace(rome, between=Over(), plunder=plunder, loot=loot, prestige=prestige)
