"""What makes a server a club. `club.py` puts the parts together, and routes requests to them."""
