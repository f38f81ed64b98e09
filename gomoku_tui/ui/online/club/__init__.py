"""The screens of a server's club. The lobby opens them."""
