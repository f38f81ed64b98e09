"""Bring the Chinese catalogue in line with the source, and compile it."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parent.parent / "gomoku_tui"
CATALOGUE = PACKAGE / "i18n" / "zh.po"


def texts_in_source() -> Catalog:
    template = Catalog()
    for _file, _line, text, _comments, _context in extract_from_dir(PACKAGE):
        template.add(text)
    return template


def read_catalogue() -> Catalog:
    with CATALOGUE.open("rb") as file:
        return read_po(file)


def main() -> None:
    catalogue = read_catalogue()
    catalogue.update(texts_in_source(), no_fuzzy_matching=True, update_creation_date=False)
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=100, sort_output=True, ignore_obsolete=True)
    with CATALOGUE.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    for message in catalogue:
        # A text with plural forms has a tuple of translations. The header has no id.
        is_translated = message.string and all(message.string)
        if message.id and not is_translated:
            print(f"Not translated: {message.id}")


if __name__ == "__main__":
    main()
