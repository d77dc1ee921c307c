from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from PIL import Image

from beetle_kiosk.drawing import cache
from beetle_kiosk.drawing.cache import giving_way, image_cache, make_room, pooled


def squares(entries, megabytes, while_drawing=lambda: None):
    made = []

    @image_cache(entries, megabytes)
    def square(shade):
        made.append(shade)
        while_drawing()
        return Image.new("L", (100, 100), shade)

    return square, made


@pytest.mark.parametrize(("entries", "megabytes"), [(2, 99), (99, 0.025)])
def test_a_cache_forgets_its_oldest_at_either_limit(entries, megabytes):
    square, made = squares(entries, megabytes)
    for shade in (1, 2, 1, 3, 1, 2):
        assert square(shade).getpixel((0, 0)) == shade
    assert made == [1, 2, 3, 2]


def test_an_image_larger_than_the_limit_is_held_alone():
    square, made = squares(9, 0.001)
    for shade in (1, 1, 2, 2, 1):
        square(shade)
    assert made == [1, 2, 1]


def test_an_image_drawn_by_two_threads_at_once_is_counted_once():
    both = Barrier(2)
    square, made = squares(99, 0.025, lambda: len(made) <= 2 and both.wait(30))
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(square, (1, 1)))
    for shade in (2, 1, 2, 1):
        square(shade)
    assert made == [1, 1, 2]


def test_drawing_ahead_gives_way_between_images_and_loses_none():
    square, made = squares(9, 9)
    with giving_way(lambda: len(made) == 2):
        for shade in (1, 2, 1, 3, 4):
            square(shade)
    assert made == [1, 2]
    for shade in (1, 2, 3):
        square(shade)
    assert made == [1, 2, 3]


@pytest.mark.parametrize(("screen", "remade"), [((1920, 1080), True), ((3840, 2160), False)])
def test_pooled_caches_share_one_limit_which_grows_with_the_screen(monkeypatch, screen, remade):
    monkeypatch.setattr(cache, "_pool", cache._Cache(99, 0))
    monkeypatch.setattr(cache, "_largest_screen", 0)
    make_room(screen)
    piece, pose = (pooled(lambda: object(), lambda _: 0.6 * cache.POOL_BYTES) for _ in range(2))
    first = piece()
    assert piece() is first
    assert pose() is not first
    assert (piece() is not first) == remade


@pytest.fixture
def hall():
    cache.serve_hall(12)
    yield
    cache.serve_hall(0)


def test_a_halls_caches_share_a_limit_in_bytes_and_spare_the_pool(hall):
    piece = pooled(lambda: object(), lambda _: 1000)
    word = image_cache(1, 0, lambda _: 4e6)(lambda number: object())
    kept, first = piece(), word(0)
    assert word(1) is not first and word(0) is first
    assert len({word(number) for number in range(2, 9)}) == 7
    assert word(0) is not first and piece() is kept


def test_a_hall_drops_what_a_whole_round_has_not_used(hall):
    piece = pooled(lambda name: object(), lambda _: 1000)
    body, hat = piece("body"), piece("hat")
    cache.turn_over()
    assert piece("body") is body
    cache.turn_over()
    assert piece("body") is body and piece("hat") is not hat


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
def test_a_host_keeps_images_deflated_and_they_draw_the_same(hall, mode):
    plain = Image.linear_gradient("L").convert(mode)
    kept = image_cache(9, 9)(plain.copy)()
    assert cache.image_bytes(kept) < cache.image_bytes(plain) / 10

    def used(image):
        (ground := Image.new("RGB", (300, 300), "red")).paste(image, (9, 9), image.getchannel(0))
        ground.paste(image, (99, 99), None if mode == "RGB" else image)
        return ground, image.rotate(30), image.crop((5, 5, 50, 50)), image.getbbox()

    with giving_way(lambda: True):  # Reading one may not throw away the work that is in hand.
        drawn = used(kept)
    assert drawn == used(plain) and kept.tobytes() == plain.tobytes()


@pytest.mark.parametrize("tables", [12, 25, 100])
def test_a_hall_keeps_all_that_is_drawn_ahead_for_each_table(hall, tables):
    """That is about 130 words and tiles a table, of 3 KB each."""
    cache.serve_hall(tables)
    word = image_cache(1, 0, lambda _: 3000)(lambda number: object())
    first, *_ = map(word, range(130 * tables))
    assert word(0) is first
