"""The manager's side of the Gomocup protocol: talks to any engine, ours included."""
