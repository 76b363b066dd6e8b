"""Turns public inflection lexicons into the one plain list that `train-pack` reads."""
