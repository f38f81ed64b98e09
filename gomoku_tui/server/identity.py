"""Who a visitor is, and the name under which others see them."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from gomoku_tui.core.setup import MAX_NAME_LENGTH
from gomoku_tui.core.text import clean_text

REJOIN_LENGTH: Final = 10
GUEST: Final = "guest:"
_ALPHABET: Final = "ACDEFGHJKMNPQRTUVWXY234679"  # Without 0 O, 1 I L, 5 S, 8 B and Z.
_TAG_LENGTH: Final = 4
# Cyrillic and Greek letters, and digits, that pass for Latin ones.
_LOOKALIKES: Final = str.maketrans(
    "авекмнорстухѕіјԁαβεζηικμνορτυχ01i", "abekmhopctyxsljdabezhlkmnoptyxoll"
)


@dataclass(frozen=True, slots=True)
class Visitor:
    id: str
    name: str
    rejoin_code: str = ""  # A guest's.


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _place in range(length))


def guest_id(rejoin_code: str) -> str:
    return GUEST + hashlib.sha256(rejoin_code.encode()).hexdigest()[:32]


def names_for(user_name: str, visitor_id: str) -> Iterator[str]:
    """The name asked for, then ones with a tag. Nobody can ask for a tag: `#` is dropped."""
    name = clean_text(unicodedata.normalize("NFKC", user_name[:200]).replace("#", ""))
    name = name[:MAX_NAME_LENGTH].strip()
    name = name if folded(name) else "guest"
    if not folded(name).startswith(folded("Computer L")):
        yield name
    while True:
        visitor_id = hashlib.sha256(visitor_id.encode()).hexdigest()
        yield f"{name[: MAX_NAME_LENGTH - _TAG_LENGTH - 1]}#{visitor_id[:_TAG_LENGTH]}"


def folded(name: str) -> str:
    """The same for names that are easily taken for each other."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LOOKALIKES)
    return "".join(each for each in letters if unicodedata.category(each)[0] not in "CMZ")
