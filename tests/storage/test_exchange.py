"""Requests from a Pi's home page to its game."""

from concurrent.futures import ThreadPoolExecutor

from beetle_kiosk.storage.set_up import Exchange


def test_no_request_is_lost_or_reordered_while_the_game_is_taking_them(tmp_path):
    page, game = Exchange(tmp_path), Exchange(tmp_path)
    page.folder.mkdir()
    asked, taken = [("codes", f"News {number}") for number in range(300)], []
    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(lambda: [page.ask(*each) for each in asked])
        while not asking.done():
            taken += game.take()
    assert taken + game.take() == asked
