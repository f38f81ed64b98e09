"""Widgets, dialogs and base screens that several features share."""
