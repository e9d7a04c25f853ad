"""Rome's defences: drawing them, judging them, and building them for a battle."""
