"""Files that people type: text in any encoding, TOML and rules."""
