"""Jobs beside the game: the card, the doctor, scanning, printing and saving files."""
