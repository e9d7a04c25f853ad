"""`siege campaign`: the revolt."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from siege.cli.options import MapName, Seed, Who, keep_map_and_seed, one_of, seed_or_new
from siege.reading import InputError

if TYPE_CHECKING:
    from siege.campaign.state import Campaign


def seated(
    campaign: "Campaign", players: Mapping[str, str], attacker: str | None, defender: str | None
) -> dict[str, str]:
    """The attacker is the rebel's faction, and the defender the Senate."""
    from siege.ai.campaigning import CAMPAIGN_PLAYERS
    from siege.campaign.pieces import SENATE
    from siege.files.campaign_seats import rebel_side
    from siege.files.saves import HUMAN

    asked = ("--attacker", rebel_side(campaign), attacker), ("--defender", SENATE, defender)
    return {
        **players,
        **{side: one_of(flag, who, (HUMAN, *CAMPAIGN_PLAYERS)) for flag, side, who in asked if who is not None},
    }


def campaign(
    source: Annotated[
        str | None, typer.Argument(metavar="[SCENARIO or SAVE]", help="julius, caesar, sertorius, or a path.")
    ] = None,
    attacker: Who = None,
    defender: Who = None,
    map: MapName = None,
    seed: Seed = None,
) -> None:
    """Play a governor's revolt, on the map of the Mediterranean.

    A human plays the rebel's faction (the attacker) and normal the Senate (the defender), unless the options or a save
    say otherwise. With nothing given, opens the choice of campaigns.
    """
    from siege.campaign.play import CAMPAIGN, begin
    from siege.files.campaign_seats import usual_players
    from siege.files.campaigns import DEFAULT, read_campaign
    from siege.files.saves import is_save, load
    from siege.game.history import History

    if (source, attacker, defender, map, seed) == (None,) * 5:
        from siege.ui.app import run
        from siege.ui.campaign.setup import CampaignSetup

        run(first=lambda window, to_menu: window.show(CampaignSetup(window, to_menu)))
        return
    resumed = Path(source) if source and is_save(Path(source)) else None
    if resumed:
        keep_map_and_seed(resumed, map, seed)
        saved = load(resumed)
        if saved.history.game is not CAMPAIGN:
            raise InputError(resumed, "", "this save is not of a campaign; open it with siege play")
        history, players = saved.history, saved.players
    else:
        position = read_campaign(source or DEFAULT, map)
        history, players = History(CAMPAIGN, begin(position), seed_or_new(seed)), usual_players(position)
    players = seated(history.state, players, attacker, defender)

    from siege.ui.app import run

    run(history=history, players=players, resumed=resumed)
