"""The two lines that guide a player at the table: what to do, in the banner, and what is in hand, at the foot."""

from msgspec.structs import replace

from siege.battle.state import Choosing, Deploying, Exerting, Ordering
from siege.files.saves import HUMAN
from siege.game.terms import Decision
from siege.ui import cards
from siege.ui.adviser import Adviser
from siege.ui.controls import Controls
from siege.ui.director import Director
from siege.ui.kit import plain
from siege.words.banner import pips_left, prompt
from siege.words.fights import outcomes_line
from siege.words.phrases import counted, joined


def advice(director: Director, adviser: Adviser) -> str:
    """Markup. A hint gives way only to a combat's report."""
    match, battle = director.match, director.battle
    waiting = battle.waiting
    if director.report and not director.pauses:
        return "The dice are on the right: point at them to keep them there. <b>Space</b> hurries on."
    if director.report:
        more = isinstance(match.battle.waiting, Choosing) and match.is_for_a_human(match.battle)
        return f"The dice are on the right. <b>Space</b> continues{'; <b>F</b> rolls for the next fight' * more}."
    if hint := adviser.advice:
        return hint
    if director.tray:
        return f"{plain(prompt(battle))} Type or click what you threw, and press <b>Enter</b>."
    if isinstance(waiting, Decision) and match.player(waiting.side) != HUMAN:
        return f"The computer is playing the {waiting.side}. <b>Space</b> hurries it, and <b>V</b> sets its speed."
    words = plain(prompt(battle))
    if isinstance(waiting, Deploying):
        return "A sound deployment is laid out for you. Drag anything to change it, and then press <b>Ready</b>."
    if isinstance(waiting, Exerting):
        exerted = director.as_rolled(replace(waiting, efforts=(*waiting.efforts, waiting.side)))
        assert exerted.fought
        outcome = plain(outcomes_line(exerted.position, exerted.fight, exerted.fought.outcomes))
        return f"Your commander in chief may add +1, once a battle. With it: <b>{outcome}</b>"
    if director.on_offer:
        return f"{words} <b>Tab</b> or a click shows another; <b>F</b> rolls for it."
    if wavering := director.hand.wavering:
        flee = f"<b>{counted(len(wavering), 'demoralised element')}</b> will flee"
        return f"{pips_left(battle)}. {flee} unless held: select, and press <b>H</b>."
    if isinstance(waiting, Ordering) and any(battle.bound.pips) and not director.hand.commands:
        how = "Click an element to move it, or double-click for its group."
        return f"{pips_left(battle)}.{'<br>' if battle.is_big else ' '}{how}"
    return words


def status(controls: Controls) -> str:
    """Why an order is refused or costs extra; or else what is under the pointer."""
    hand = controls.hand
    if refusal := hand.proposal.refusal or controls.refusal:
        return f"{'It will stop short. ' * bool(hand.proposal.action and hand.proposal.refusal)}{refusal.message}"
    if (plan := hand.proposal.plan) and plan.pips > 1:
        return f"{plan.pips} PIPs: {joined([f'{cost.value} for {cost.label}' for cost in plan.costs])}."
    if controls.view.measuring:
        return "Drag on the table to measure. T puts the tape away."
    if hand.pointer is not None:
        return cards.describe(hand.position, controls.element_at(hand.pointer), hand.pointer)
    return ""
