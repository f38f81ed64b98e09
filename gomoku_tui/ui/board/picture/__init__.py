"""The board as a picture, for terminals that show them."""
