import asyncio

from aiohttp import web

from beetle_kiosk.screens.browser.listening import listening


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
