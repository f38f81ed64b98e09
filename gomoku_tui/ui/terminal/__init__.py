"""What goes to the terminal and what comes from it, below the level of widgets."""
