from tests.sound_card import card, speaker, start  # noqa: F401 - fixtures
