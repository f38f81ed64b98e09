"""Reads the starting time of a tournament."""

from datetime import datetime, time, timedelta

from gomoku_tui.core.text import plain_characters


def parse_start(text: str, now: datetime) -> int | None:
    """Unix milliseconds, from "+10" (minutes), "19:30" or "2027-01-05 19:30". None if empty.

    Without a zone, a time is local. Raises `ValueError`.
    """
    text = plain_characters(text).strip()
    if not text:
        return None
    try:
        return max(0, round(_moment(text, now).timestamp() * 1000))
    except (OverflowError, OSError) as error:
        raise ValueError(text) from error


def _moment(text: str, now: datetime) -> datetime:
    if text.startswith("+"):
        return now + timedelta(minutes=float(text))
    if ":" not in text[:3]:
        return datetime.fromisoformat(text)
    today = datetime.combine(now.date(), time.fromisoformat(text.zfill(len("00:00"))))
    return today if today.timestamp() > now.timestamp() else today + timedelta(days=1)
