"""The placement workshop: drawing a layout, and seeing at once what the rules make of it."""
