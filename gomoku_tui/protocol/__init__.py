"""The wire messages and their codec: all that a client and a server share."""

import warnings

# Importing asyncssh names old algorithms that cryptography has deprecated.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
