"""The server: admission, rooms, and visitors' terminals."""
