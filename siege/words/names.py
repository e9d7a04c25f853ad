"""What sides, elements and posts are called. A name starts in lower case."""

from siege.battle.forces import Element
from siege.battle.position import Position
from siege.battle.state import Fight
from siege.works.posts import Kind


def short_name(position: Position, element: Element) -> str:
    """`Blades 3` or `general`, for where the side is plain. The number makes even lone troops a singular name."""
    peers = [
        other.id
        for other in position.elements
        if other.side is element.side
        and other.general == element.general
        and (element.general or other.arm is element.arm)
    ]
    name = "general" if element.general else element.troop.name.title()
    return name if element.general and len(peers) == 1 else f"{name} {peers.index(element.id) + 1}"


def element_name(position: Position, element: int) -> str:
    """`the attacker's Blades 3`, which stays the same all battle."""
    found = position.elements[element]
    return f"the {found.side}'s {short_name(position, found)}"


def post_name(position: Position, post: int) -> str:
    """A bastion's name is the map's, as typed."""
    side = position.camp_side(post)
    return f"the {side}'s camp" if side else position.posts[post].name


def civilians_name(position: Position, post: int) -> str:
    """A plural."""
    return "the camp followers" if position.posts[post].kind is Kind.CAMP else "the denizens"


def opponent_name(position: Position, fight: Fight) -> str:
    """Whoever or whatever rolls the second die, in the position in which the fight is fought."""
    if fight.opponent is not None:
        return element_name(position, fight.opponent)
    assert fight.post is not None
    if position.holds[fight.post].civilians:
        return civilians_name(position, fight.post)
    return f"the empty {position.posts[fight.post].kind}"
