"""A flashed card, and `beetle card` for it."""

import pytest

from beetle_kiosk.cli import run
from tests.tools.card.cards import contents, fake_pip, flash


@pytest.fixture
def pip(monkeypatch, tmp_path):
    return fake_pip(monkeypatch, tmp_path)


@pytest.fixture
def card(tmp_path):
    return flash(tmp_path / "bootfs")


@pytest.fixture
def prepare(card, pip, capsys):
    def prepare(*words, fails=False):
        before = contents(card)
        status = run(["card", str(card), *words])
        said = "".join(capsys.readouterr())
        assert bool(status) == fails, said
        assert not fails or contents(card) == before
        return said

    return prepare
