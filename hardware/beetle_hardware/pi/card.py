"""The boot partition, where only root may write. to-card.sh takes what is left for it here."""

import threading
import time
from pathlib import Path

CARD = Path("/boot/firmware")
SHARED = Path("/run/beetle-setup")
"""In memory. The game and the host can read it, and only the home page's side can write."""
PATIENCE = 60.0
_TURN = threading.Lock()


def hand_over(name: str, contents: bytes) -> None:
    """Wait until root has dealt with it. The card shows whether it succeeded."""
    draft, waiting = SHARED / "draft", SHARED / "for-card" / name
    with _TURN:
        draft.write_bytes(contents)
        draft.replace(waiting)
        give_up = time.monotonic() + PATIENCE
        while waiting.exists() and time.monotonic() < give_up:
            time.sleep(0.05)
        waiting.unlink(missing_ok=True)
