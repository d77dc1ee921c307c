"""The system's D-Bus, as much of it as a Pi needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.io.blocking import DBusConnection, open_dbus_connection
from jeepney.wrappers import unwrap_msg

from beetle_hardware.protocols import HardwareError

PATIENCE = 60.0
_GONE = ("UnknownObject", "UnknownMethod")


class Refused(HardwareError):
    """A service answered with an error, whose last word is `kind`."""

    def __init__(self, service: str, error: DBusErrorResponse) -> None:
        self.kind = error.name.rpartition(".")[2]
        super().__init__(f"{service} refused: {error.data[0] if error.data else self.kind}")


@dataclass(frozen=True)
class Remote:
    """One interface of one object, of a service whose name starts with org.freedesktop."""

    connection: DBusConnection
    service: str
    path: str
    interface: str

    def at(self, path: str, interface: str) -> "Remote":
        return replace(self, path=path, interface=f"org.freedesktop.{self.service}.{interface}")

    def call(self, method: str, signature: str = "", *arguments: object) -> Any:
        """What the method returns, as a tuple."""
        address = DBusAddress(self.path, f"org.freedesktop.{self.service}", self.interface)
        message = new_method_call(address, method, signature or None, arguments)
        try:
            return unwrap_msg(self.connection.send_and_get_reply(message, timeout=PATIENCE))
        except DBusErrorResponse as error:
            raise Refused(self.service, error) from error

    def properties(self) -> dict[str, Any]:
        """All of them, or none if the object has just gone."""
        try:
            return plain(self._properties().call("GetAll", "s", self.interface)[0])
        except Refused as error:
            if error.kind in _GONE:
                return {}
            raise

    def set(self, name: str, signature: str, value: object) -> None:
        self._properties().call("Set", "ssv", self.interface, name, (signature, value))

    def _properties(self) -> "Remote":
        return replace(self, interface="org.freedesktop.DBus.Properties")


def plain(variants: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, (_, value) in variants.items()}


@contextmanager
def service(name: str, interface: str = "") -> Iterator[Remote]:
    """A service's main object, on a connection of its own, so that any thread may ask."""
    try:
        with open_dbus_connection("SYSTEM", auth_timeout=PATIENCE) as connection:
            whole = f"org.freedesktop.{name}.{interface}".rstrip(".")
            yield Remote(connection, name, f"/org/freedesktop/{name}", whole)
    except OSError as error:
        raise HardwareError(f"{name} did not answer", "restart the kiosk.") from error
