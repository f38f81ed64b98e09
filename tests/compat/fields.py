"""Compares today's JSON with 1.0's. Fields may be added, and nothing else may change."""


def known_part(new, old):
    """`new` without the fields that `old` lacks, at any depth."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: known_part(new[key], old[key]) for key in new if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(known_part, new, old))
    return new
