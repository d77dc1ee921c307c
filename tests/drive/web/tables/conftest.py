from tests.drive.phones.conftest import _no_waiting, pytest_pyfunc_call  # noqa: F401
