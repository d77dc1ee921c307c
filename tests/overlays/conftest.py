from tests.modes.conftest import unflushed  # noqa: F401
