"""A trial on Windows' own CPython, under Wine: `make wine`. See docs/developers/trial.md."""
