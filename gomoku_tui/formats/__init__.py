"""Games and text as other programs and people write them."""
