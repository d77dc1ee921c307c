"""What a `ForkedHost` is forked from: all that `beetle host` imports and compiles as it starts."""

import os
import sys

import beetle_kiosk.cli.host
from beetle_kiosk.drive.link import broker, connection, wire  # noqa: F401
from beetle_kiosk.drive.web import pages

pages.TEMPLATES.compile_all()


def main(words, output, timings):
    connection.RETRY, wire.HEARTBEAT = timings
    for stream in (sys.stdout, sys.stderr):
        os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), stream.fileno())
        stream.reconfigure(encoding="utf-8")
    sys.argv[1:] = words
    beetle_kiosk.cli.main()
