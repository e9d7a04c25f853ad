"""What many games came to."""

from collections.abc import Mapping

from siege.battle.forces import Side
from siege.simulate.tally import Tally, interval
from siege.words.phrases import capitalised, counted


def win_rate(tally: Tally, side: Side) -> str:
    """Such as `96 wins, 48.0% (95% interval 41.2% to 54.9%)`."""
    wins = tally.wins(side)
    low, high = interval(wins, max(tally.games, 1))
    return f"{counted(wins, 'win')}, {tally.mean(wins):.1%} (95% interval {low:.1%} to {high:.1%})"


def summary(tally: Tally, sides: Mapping[Side, str], reasons: Mapping[str, str], spans: str = "rounds") -> list[str]:
    """`sides` says who each side is, and `reasons` what each ending means."""
    lines = []
    for side, who in sides.items():
        endings = sorted(
            ((count, ending) for (winner, ending), count in tally.endings.items() if winner is side), reverse=True
        )
        lines += ["", f"{capitalised(side)}: {who}", f"  {win_rate(tally, side)}"]
        lines += [f"  {count:>7,}  {reasons[ending]}" for count, ending in endings]
        lines.append(f"  Lost {tally.mean(tally.losses[side]):.1f} elements a game.")
    if ruins := [(count, ending) for (winner, ending), count in tally.endings.items() if winner is None]:
        lines += ["", f"Everyone lost {counted(tally.wins(None), 'game')}"]
        lines += [f"  {count:>7,}  {reasons[ending]}" for count, ending in sorted(ruins, reverse=True)]
    rounds = f" in {tally.mean(tally.rounds):.1f} {spans}" if tally.rounds > tally.games else ""
    return [*lines, "", f"A game lasted {tally.mean(tally.bounds):.1f} bounds{rounds} on average."]


def breach_caption(tally: Tally) -> str:
    won = tally.mean(tally.wins(Side.ATTACKER))
    return f"Rome fell in {won:.0%} of {counted(tally.games, 'game')}. On each post: how often it was taken."
