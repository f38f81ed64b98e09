"""The game screen with its dialogs, and the forms that set up a match."""
