"""The screens between battles: one for each step of the round."""
