"""The fight for the city: the battle under the walls, pursuit, blockade or assault, and who holds Rome."""
