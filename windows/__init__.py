"""Builds the download for Windows, on Linux: `make windows`. See docs/developers/release.md."""
