"""Who a visitor is, and the name under which others see them."""

import hashlib
import secrets
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Final

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import MAX_NAME_LENGTH
from gomoku_tui.core.text import clean_text
from gomoku_tui.play.lobby import CODE_LENGTH
from gomoku_tui.protocol.address import NAME_PLACEHOLDER

REJOIN_CODE_LENGTH: Final = 10
GUEST_PREFIX: Final = "guest:"
_CODE_ALPHABET: Final = "ACDEFGHJKMNPQRTUVWXY234679"  # No 0 O, 1 I L, 5 S, 8 B or Z.
_TAG_LENGTH: Final = 4
_MAX_USER_NAME_LENGTH: Final = 200
_COMPUTER_NAME_PREFIX: Final = "Computer L"
_INVISIBLE_CATEGORIES: Final = ("C", "M", "Z")  # Controls, combining marks and spaces.
# Cyrillic and Greek letters, and digits, that look like Latin ones.
_LOOKALIKES: Final = str.maketrans(
    "авекмнорстухѕіјԁαβεζηικμνορτυχ01i", "abekmhopctyxsljdabezhlkmnoptyxoll"
)


@dataclass(slots=True)
class Visitor:
    id: str  # An account's, or `guest_id`.
    name: str  # It follows a change of the account's name.
    rejoin_code: str = ""  # A guest's.
    key: str = ""  # The fingerprint of the one that they logged in with.
    is_admin: bool = False

    def require_account(self) -> None:
        """Raises `Refusal`."""
        if is_guest(self.id):
            raise Refusal(Reason.NEEDS_ACCOUNT)

    @property
    def untagged_name(self) -> str:
        return self.name.partition("#")[0]


def new_code(length: int) -> str:
    return "".join(secrets.choice(_CODE_ALPHABET) for _place in range(length))


def unused_code(taken: Container[str]) -> str:
    """For a table, a challenge or a tournament."""
    code = new_code(CODE_LENGTH)
    while code in taken:
        code = new_code(CODE_LENGTH)
    return code


def is_guest(visitor_id: str) -> bool:
    return visitor_id.startswith(GUEST_PREFIX)


def guest_id(rejoin_code: str) -> str:
    return GUEST_PREFIX + hashlib.sha256(rejoin_code.encode()).hexdigest()[:32]


def candidate_names(user_name: str, visitor_id: str) -> Iterator[str]:
    """The name asked for, then ones with a tag, without end."""
    name = _clean_name(user_name)
    looks_like_computer = fold_name(name).startswith(fold_name(_COMPUTER_NAME_PREFIX))
    if not looks_like_computer:
        yield name
    stem = name[: MAX_NAME_LENGTH - len("#") - _TAG_LENGTH]
    digest = visitor_id
    while True:
        digest = hashlib.sha256(digest.encode()).hexdigest()
        yield f"{stem}#{digest[:_TAG_LENGTH]}"


def is_plain_name(name: str) -> bool:
    """Whether it needs neither cleaning nor a tag."""
    return next(candidate_names(name, "")) == name


def fold_name(name: str) -> str:
    """The same text for names that are easily taken for each other."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_LOOKALIKES)
    return "".join(letter for letter in letters if _is_visible(letter))


def _clean_name(user_name: str) -> str:
    name = unicodedata.normalize("NFKC", user_name[:_MAX_USER_NAME_LENGTH])
    name = name.replace("#", "")  # So nobody can ask for a tag.
    name = clean_text(name)[:MAX_NAME_LENGTH].strip()
    if name == NAME_PLACEHOLDER or not fold_name(name):  # An invitation may be pasted unchanged.
        return "guest"
    return name


def _is_visible(character: str) -> bool:
    return not unicodedata.category(character).startswith(_INVISIBLE_CATEGORIES)
