"""What opens over any mode: the menu, the collection, the names and the checks."""
