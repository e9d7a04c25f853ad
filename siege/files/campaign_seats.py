"""Who takes the seats of a campaign, unless the players say otherwise."""

from siege.campaign.state import Campaign
from siege.files.saves import HUMAN


def rebel_side(campaign: Campaign) -> str:
    """The faction in revolt, or else the first; with no faction, the Senate."""
    return campaign.senator(campaign.revolt.leader).side if campaign.revolt else campaign.sides[:2][-1]


def usual_players(campaign: Campaign) -> dict[str, str]:
    return dict.fromkeys(campaign.sides, "normal") | {rebel_side(campaign): HUMAN}
