"""Prepare a flashed card on a laptop, so that a Raspberry Pi installs Beetle by itself.

The Pi's side is systemd/hook.sh, which runs systemd/install.sh.
"""
