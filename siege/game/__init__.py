"""The shape of every game: decisions, refusals, dice, history and the loop that drives them."""
