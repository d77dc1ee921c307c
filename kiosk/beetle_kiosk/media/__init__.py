"""Drawings, pictures and recordings, and the worker that reads those which users bring."""
