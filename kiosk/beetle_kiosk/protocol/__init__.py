"""What the host and a table tell each other."""
