"""Play across a network: the wire messages, the server and the client."""

import warnings

# Importing asyncssh names old algorithms that cryptography has deprecated.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
