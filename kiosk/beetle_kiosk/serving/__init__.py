"""What every web server of ours shares. It knows nothing of the game or the drive."""
