"""The checks of a kiosk, and what they learn from the system."""
