"""The odds of a fight with their working, laid out for a fixed-width font."""

from siege.battle.events import Result, Sum
from siege.battle.odds import ROLLS, Odds, chances
from siege.battle.position import Position
from siege.battle.state import Fight
from siege.game.dice import FACES
from siege.words.fights import fight_title, outcomes_line, result_words, sum_lines
from siege.words.names import element_name, opponent_name
from siege.words.phrases import capitalised

_MARKS = {Result.DOUBLES: "++", Result.BEATS: "+", Result.EQUAL: "=", Result.BEATEN: "-", Result.DOUBLED: "--"}


def working(position: Position, fight: Fight, odds: Odds) -> list[str]:
    """Both sums with their rules, the grid of results, and what comes of each result."""
    element, opponent = element_name(position, fight.element), opponent_name(position, fight)
    counts = dict(chances(odds.sums[0].factor, odds.sums[1].factor))
    return [
        fight_title(position, fight),
        *_sum(element, odds.sums[0]),
        *_sum(opponent, odds.sums[1]),
        "",
        f"Down: the die of {element}. Across: that of {opponent}.",
        "    " + "".join(f"{die:>4}" for die in FACES),
        *(f"{die:>4}" + "".join(f"{_MARKS[result]:>4}" for result in odds.grid[die - 1]) for die in FACES),
        "",
        *(
            f"{mark:>4}  {result_words(result):<10} {counts[result]:>2}/{ROLLS} {counts[result] / ROLLS:>4.0%}  "
            + outcomes_line(position, fight, odds.outcomes[result])
            for result, mark in _MARKS.items()
            if result in counts
        ),
    ]


def _sum(name: str, total: Sum) -> list[str]:
    *lines, last = sum_lines(total)
    cited = [f"  {line:<36} [{modifier.rule}]" for line, modifier in zip(lines, total.modifiers, strict=True)]
    return ["", capitalised(name), *cited, f"  {last}"]
