"""A layout's verdict in words."""

from collections import Counter

from msgspec.structs import replace

from siege.table.units import Scale
from siege.words.phrases import counted
from siege.works.forms import Circle, Form, Rectangle
from siege.works.layout import Layout, Within, side_edges
from siege.works.placement import Verdict, check
from siege.works.posts import Kind, Post


def headline(verdict: Verdict) -> str:
    return "Legal" if verdict.legal else f"Illegal, with {counted(len(verdict.breaches), 'breach', 'breaches')}"


def table_words(layout: Layout) -> str:
    scale, table = layout.scale, layout.table
    return f"{'Big' if layout.is_big else 'Standard'} table, {scale.figure(table.width)} × {scale.show(table.depth)}"


def base_edge_words(verdict: Verdict) -> str:
    edge = verdict.base_edge
    return f"The defender's base edge is the {edge}." if edge else "There is no base edge yet."


def manning(verdict: Verdict) -> str:
    kinds = Counter(post.kind for post in verdict.posts)
    bastions, gates = counted(kinds[Kind.BASTION], "bastion"), counted(kinds[Kind.GATE], "gate")
    walls = counted(kinds[Kind.WALL], "wall section")
    return f"It takes {len(verdict.posts)} elements to man {bastions}, {gates} and {walls}."


def chain_words(verdict: Verdict) -> str:
    """The posts in order, or nothing if there are none."""
    if not verdict.works:
        return ""
    first, last = side_edges(verdict.works.base_edge)
    return f"From {first} to {last}: {', '.join(_post_words(post, verdict.layout.scale) for post in verdict.posts)}."


def _post_words(post: Post, scale: Scale) -> str:
    return f"wall {scale.show(post.length)}" if post.kind is Kind.WALL else post.name


def other_reading(verdict: Verdict) -> str:
    """A note if the other reading of "within 600 paces" would change the verdict; otherwise nothing."""
    strict = verdict.layout.within is Within.WHOLLY
    other = check(replace(verdict.layout, within=Within.ANY_PART if strict else Within.WHOLLY))
    if other.legal == verdict.legal:
        return ""
    if strict:
        reading = 'On the usual reading of "within 600 paces", where any part will do (within = "any-part")'
    else:
        reading = 'On the stricter reading of "within 600 paces", where all of a bastion must be (within = "wholly")'
    if other.legal:
        return f"{reading}, it would be legal."
    show = verdict.layout.scale.show
    faults = [f"{' and '.join(b.subjects)}{f' by {show(b.by)}' if b.by else ''}" for b in other.breaches]
    return f"{reading}, it would be illegal: {', '.join(faults)}."


def form_words(form: Form, scale: Scale) -> str:
    if isinstance(form, Circle):
        return f"round, {scale.show(form.diameter)} across"
    if not isinstance(form, Rectangle):
        return f"{len(form.corners)} sides, in a box {scale.figure(form.box[0])} × {scale.show(form.box[1])}"
    angle = (form.angle + 180) % 360 - 180
    turn = f", turned {abs(angle):.4g}° {'anticlockwise' if angle > 0 else 'clockwise'}" if angle else ""
    return f"{scale.figure(form.size[0])} × {scale.show(form.size[1])}{turn}"
