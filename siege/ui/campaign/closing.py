"""How a campaign ended, and the road to it."""

from collections.abc import Callable

from siege.campaign import events
from siege.campaign.state import Campaign
from siege.draw.palette import LIVERY
from siege.ui.campaign.chronicle import Chronicle
from siege.ui.campaign.papers import Story
from siege.ui.dialogs import Dialog
from siege.ui.kit import Kit, plain, rule_link, tinted
from siege.ui.theme import BRONZE, DIM, WELL
from siege.ui.window import Window
from siege.words.campaign import REASONS, WINNERS, sentence
from siege.words.phrases import capitalised
from siege.words.story import AnyHistory

_MILESTONES = events.Clashed, events.Died, events.RoundFought
_CHANGES = events.Change.REVOLTED, events.Change.JOINED, events.Change.LANDED
MOST_LINES = 11


def _road(history: AnyHistory) -> list[str]:
    return [
        f"{tinted(f'Turn {before.turn}', DIM)}   {plain(sentence(before, event))}"
        for before, step in zip(map(history.state_after, range(history.cursor)), history.played, strict=True)
        for event in step.events
        if isinstance(event, _MILESTONES) or (isinstance(event, events.Changed) and event.change in _CHANGES)
    ]


class Closing(Dialog):
    def __init__(
        self, window: Window, history: AnyHistory, done: Callable[[], object], replay: Callable[[], object]
    ) -> None:
        super().__init__(window)
        self.history, self.done, self.replay = history, done, replay

    def build(self, kit: Kit) -> None:
        campaign: Campaign = self.history.state
        assert campaign.ending
        road, winner, rome = _road(self.history)[-MOST_LINES:], campaign.ending.winner, campaign.rome
        box = kit.centred(780, 310 + 20 * len(road))
        body = box.inflate(-64, -92).move(0, -26)
        kit.plate(box)
        kit.plate((box.x + 1, box.y + 1, box.w - 2, 6), LIVERY[winner].main if winner else BRONZE, None)
        kit.label((body.x, body.y, body.w, 96), WINNERS[winner], "display")
        score = f" The rebel's prestige is {rome.prestige}, and his loot {rome.loot}." if rome else ""
        score *= bool(rome and (rome.prestige or rome.loot))
        state = f"In turn {campaign.turn} the State has {campaign.treasury:,} T, and unrest is {campaign.unrest}."
        why = f"<b>{capitalised(REASONS[campaign.ending])}.</b> {rule_link('campaign-ends')}<br>{state}{score}"
        kit.text((body.x, body.y + 104, body.w, 76), why, "prose")
        if road:
            well = body.clip(body.move(0, 182))
            kit.plate(well, WELL, None)
            kit.text(well.inflate(-20, -16), "<br>".join(road))
        answers = {"Main menu": self.done, "See the map": self.window.close, "Replay": self.replay}
        self.buttons(kit, body, answers | {"Save the story…": self._save})

    def _save(self) -> None:
        self.window.open(Story(self.window, Chronicle(self.history).story()))
