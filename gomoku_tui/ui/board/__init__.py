"""The board: where its points fall, what is on them, and how they are drawn."""
