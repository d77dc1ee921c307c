"""What both servers share: accepting connections, and the limits on them and on uploads."""

import asyncio
import gc
import socket
import tracemalloc
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from unittest.mock import Mock

import pytest
from aiohttp import web

from beetle_kiosk import backup
from beetle_kiosk.drive.link.broker import embedded
from beetle_kiosk.screens.browser.routes import STATIC
from beetle_kiosk.serving import limits
from beetle_kiosk.serving.application import application
from beetle_kiosk.serving.listening import listening


@asynccontextmanager
async def served(answer, most=50):
    """Gives a function that opens a connection, and sends a request's first lines on it."""

    async def send(words):
        reader, writer = await asyncio.open_connection("127.0.0.1", send.port)
        opened.callback(writer.transport.abort)
        writer.write(f"{words}\r\nHost: h\r\nConnection: close\r\n\r\n".encode())
        return reader, writer

    app = application()
    app.router.add_route("*", "/", answer)
    async with asyncio.timeout(30), AsyncExitStack() as opened:
        send.port = await opened.enter_async_context(listening(app, "127.0.0.1", 0, most, ""))
        yield send


async def status(connection):
    return int((await connection[0].readline()).split()[1])


async def a_file(request):
    return STATIC.file("page.html")


def test_the_pages_and_the_broker_outlive_a_failed_accept(monkeypatch):
    async def run():
        loop, failed = asyncio.get_running_loop(), set()
        accept = loop.sock_accept

        async def as_on_windows(listener):
            if listener not in failed:
                failed.add(listener)
                raise OSError(22, "The specified network name is no longer available")
            return await accept(listener)

        monkeypatch.setattr(loop, "sock_accept", as_on_windows)
        async with served(a_file) as send, embedded("127.0.0.1", 0, {}) as port:
            assert await status(await send("GET / HTTP/1.1")) == 200
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            with closing(writer):
                writer.write(b"\x10\x0d\0\4MQTT\3\2\0\x3c\0\1k")  # Of a version that is refused.
                assert await reader.read(1) == b"\x20"
        assert len(failed) == 2

    asyncio.run(run())


def test_files_are_sent_without_the_system_s_sendfile(monkeypatch):
    monkeypatch.setattr(asyncio.BaseEventLoop, "sendfile", None)

    async def run():
        async with served(a_file) as send:
            reader, _ = await send("GET / HTTP/1.1")
            assert (await reader.read()).rstrip().endswith(b"</html>")

    asyncio.run(run())


def test_a_burst_waits_its_turn_and_all_of_it_is_answered():
    async def run():
        busy, most = set(), []

        async def answer(request):
            busy.add(request.protocol)
            most.append(len(busy))
            await asyncio.sleep(0.002)
            while max(most) < 8:  # Windows' clock is too coarse for one sleep.
                await asyncio.sleep(0.002)
            busy.remove(request.protocol)
            return web.Response()

        async with served(answer, most=8) as send:
            burst = [socket.create_connection(("127.0.0.1", send.port)) for _ in range(24)]
            for each in burst:
                each.sendall(b"GET / HTTP/1.1\r\nHost: h\r\n\r\n")
                each.setblocking(False)
            for each in burst:
                with each:
                    reply = asyncio.get_running_loop().sock_recv(each, 99)
                    assert b" 200 " in await asyncio.wait_for(reply, 30)
        assert max(most) == 8

    asyncio.run(run())


def uploaded(begun):
    async def answer(request):
        begun.put_nowait(None)
        await limits.read(request, limits.MOST_PHOTO_BYTES)
        return web.Response()

    return answer


def test_stalled_photos_are_bounded_hold_up_no_tap_and_leave_nothing_behind(monkeypatch):
    monkeypatch.setattr(limits, "MOST_PHOTO_BYTES", size := 2_000_000)
    photo = f"POST / HTTP/1.1\r\nContent-Length: {size}"

    async def run():
        async with served(uploaded(begun := asyncio.Queue())) as send:
            stalled = [await send(photo) for _ in range(limits.PHOTOS_ARRIVING)]
            for _, writer in stalled:
                writer.write(bytes(size - 1))
                await begun.get()
            assert await status(await send(photo)) == 429
            tap = await send("POST / HTTP/1.1\r\nContent-Length: 2")
            await begun.get()
            tap[1].write(b"{}")
            assert await status(tap) == 200
            for reader, writer in stalled:
                writer.write_eof()
                await reader.read()
            again = await send(photo)
            await begun.get()
            assert tracemalloc.get_traced_memory()[0] < size
            again[1].write(bytes(size))
            assert await status(again) == 200

    gc.disable()
    tracemalloc.start()
    try:
        asyncio.run(run())
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.mark.parametrize("trickles", [False, True])
def test_an_upload_that_stalls_or_trickles_is_broken_off(monkeypatch, caplog, trickles):
    monkeypatch.setattr(limits, "STALL_SECONDS", 0.02)
    monkeypatch.setattr(limits, "UPLOAD_SECONDS", 0.1 if trickles else 600)

    async def run():
        async with served(uploaded(asyncio.Queue())) as send:
            connection = await send("POST / HTTP/1.1\r\nContent-Length: 999999")
            answer = asyncio.create_task(status(connection))
            while trickles and not answer.done():
                connection[1].write(b"x")
                await asyncio.sleep(0.002)
            with suppress(ConnectionError):  # A byte that crosses the answer resets the line.
                assert await answer == 400

    asyncio.run(run())
    assert not caplog.records


@pytest.mark.parametrize(("a_second", "arrives"), [(1_000_000, True), (100_000, False)])
def test_a_backup_on_a_slow_wifi_has_time_for_its_size(monkeypatch, a_second, arrives):
    body = Mock(total_bytes=0, is_eof=lambda: body.total_bytes == backup.MOST_BYTES)

    async def sleep(seconds):
        body.total_bytes = min(backup.MOST_BYTES, body.total_bytes + seconds * a_second)

    monkeypatch.setattr(limits, "asyncio", Mock(sleep=sleep))
    monkeypatch.setattr(limits, "time", Mock(monotonic=lambda: body.total_bytes / a_second))
    asyncio.run(limits._break_off_if_slow(body))
    assert body.set_exception.called != arrives


def test_a_stalled_form_gives_up_its_place_and_a_stream_does_not():
    async def run():
        begun, ending, opened = asyncio.Queue(), asyncio.Event(), []

        async def answer(request):
            begun.put_nowait(request.method)
            await ending.wait()
            return web.Response(text="the end")

        async def send(words):
            opened.append(await asyncio.open_connection("127.0.0.1", port))
            opened[-1][1].write(f"{words}\r\nHost: h\r\nConnection: close\r\n\r\n".encode())
            await begun.get()
            return opened[-1][0]

        app = web.Application()
        app.router.add_route("*", "/", answer)
        async with listening(app, "127.0.0.1", 0, 2, "") as port, asyncio.timeout(30):
            stream = await send("GET / HTTP/1.1")
            stalled = await send("POST / HTTP/1.1\r\nContent-Length: 9")
            await send("GET / HTTP/1.1")
            assert await stalled.read() == b""
            ending.set()
            assert (await stream.read()).endswith(b"the end")
            for _, writer in opened:
                writer.close()

    asyncio.run(run())
