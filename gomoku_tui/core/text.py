"""Makes what people type safe to show, and simple to read."""

import unicodedata

_BIDI_CONTROLS = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))
_DASHES = str.maketrans("−–—", "---")


def clean_text(text: str) -> str:
    """One line of text, with nothing in it that a terminal would act on."""
    if text.isascii() and text.isprintable():  # The usual case, quickly.
        return " ".join(text.split())
    kept = (
        character
        for character in " ".join(text.split())
        if unicodedata.category(character) not in ("Cc", "Cs") and character not in _BIDI_CONTROLS
    )
    return "".join(kept).strip()


def plain_characters(text: str) -> str:
    """Turn the full-width digits, letters and punctuation of a CJK keyboard into ASCII."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES)
