from tests.machine import machine, systemd  # noqa: F401 - fixtures
