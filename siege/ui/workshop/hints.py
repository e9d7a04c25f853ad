"""The line at the foot of the workshop that says what to do next."""

from siege.ui.workshop.advice import Advice
from siege.ui.workshop.pencil import Pencil
from siege.words.placement import form_words
from siege.works.bastion_rules import least_bastions
from siege.works.editing import points_of
from siege.works.layout import Bastion, Group, Route

_TOOLS = {
    Group.BASTION: "Click the table to add a bastion. Hold Shift to add several.",
    Group.ROAD: "Click the wall where the gate should be, and a road is laid through it from edge to edge.",
    Group.TERRAIN: "Click the table to add the terrain, outside the city. A waterway takes the nearest side edge.",
}


def hint(pencil: Pencil, advice: Advice) -> str:
    draft, part, shading = pencil.draft, pencil.draft.part, pencil.shading
    if pencil.view.measuring:
        return "Drag on the table to measure. T puts the tape away."
    if advice.fixing.is_running:
        return "Looking for the nearest legal layout. Esc gives up."
    if advice.repair:
        return "Nothing has moved yet. Enter applies this repair, and Esc leaves things as they are."
    if advice.strength:
        return "Any change to the layout puts these figures away, and so does Esc."
    count = len(draft.layout.bastions)
    if pencil.tool is Group.BASTION and count < 2:
        return "Click in the hatching, near a corner, to add an end bastion. Hold Shift to add several."
    if pencil.tool:
        return _TOOLS[pencil.tool]
    if pencil.moved and pencil.hold and pencil.hold.grip and part and not isinstance(part, Route):
        return f"{part.name}: {form_words(part.form, draft.scale)}"
    if pencil.moved:
        return "Hold Alt to move it without snapping. Esc puts it back."
    if count < 2 and (part is None or isinstance(part, Bastion)):
        which = "the other end near the next corner" if count else "one near each of two corners"
        return f"Press + Bastion, and put {which}. The edge between the two will be the defender's."
    if count < least_bastions(draft.layout) and (part is None or isinstance(part, Bastion)):
        return "Add the other bastions anywhere between the two ends, and then press Space evenly."
    if isinstance(part, Bastion) and shading.region and not shading.region.areas:
        if shading.is_searching:
            return "Looking for where it may go…"
        return "No place was found for this bastion while the rest stand as they do. Try Space evenly, or Fix it."
    if points_of(part) and (draft.corner is not None or not isinstance(part, Bastion)):
        return "Drag it, or one of its points. Drag a small dot to add a point; Delete removes the chosen one."
    if isinstance(part, Bastion):
        return "Its centre may go anywhere in the hatching. The squares resize it, and the ring turns it."
    if part:
        return "Drag it to move it. The squares resize it."
    return "Click a bastion, a road or a piece of terrain to change it. The wheel zooms, and a right-drag pans."
