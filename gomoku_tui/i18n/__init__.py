"""Everything that is said to a person, in their language."""
