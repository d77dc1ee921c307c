"""Turn what a player has drawn into pieces that belong beside the woodcuts."""
