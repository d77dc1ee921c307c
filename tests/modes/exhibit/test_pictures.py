"""A museum's logo and photographs, as designers, cameras and phones save them."""

import io

import pytest
from PIL import Image, ImageCms, ImageDraw, ImageStat

from beetle_kiosk.drawing.canvas import Canvas
from beetle_kiosk.drawing.look import Look
from beetle_kiosk.drawing.medium import COLOUR_DISPLAY, E_PAPER
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.media import own_pictures
from beetle_kiosk.modes.exhibit.drawing import page
from beetle_kiosk.modes.exhibit.scenes import SpecimenLabel
from beetle_kiosk.screens import picture
from tests.modes.exhibit.samples import PERFECT, museum
from tests.modes.exhibit.test_gallery import run, small

CLEAR = (0, 0, 0, 0)


def saved(image, kind="PNG", **options):
    image.save(out := io.BytesIO(), kind, **options)
    return out.getvalue()


@pytest.fixture
def prepared(tmp_path, monkeypatch):
    """What the worker does, without starting one."""

    def prepare(data, how):
        (tmp_path / "picture").write_bytes(data)
        return own_pictures._prepared(tmp_path / "picture", None, how)

    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", Image.MAX_IMAGE_PIXELS)  # To be put back.
    return prepare


def lettered(ink, ground=CLEAR, edge=None, emblem=None, mode="RGBA"):
    """An emblem, and three strokes like letters."""
    image = Image.new(mode, (200, 60), ground)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 59, 59), emblem or ink)
    for x in (90, 140, 190):
        pen.rectangle((x, 0, x + 9, 59), ink, edge)
    return image


@pytest.mark.parametrize(
    ("image", "says"),
    [
        (lettered("navy"), "on the pale page"),
        (lettered(18000, 65535, emblem=1, mode="I;16"), "on the pale page"),
        (lettered("white", emblem="crimson"), "dark plate"),
        (lettered("white", edge="#aaa"), "dark plate"),
        (lettered("white", emblem="navy"), "grey plate"),
        (lettered("#e8e8e8", "white"), "darkened"),
        (lettered("#c90", "navy", emblem="#ddd"), "on the pale page"),
        (lettered("red", "green"), "on the pale page"),
    ],
)
@pytest.mark.parametrize("medium", [COLOUR_DISPLAY, E_PAPER])
def test_every_letter_of_a_logo_can_be_seen(prepared, image, says, medium):
    logo = prepared(saved(image), own_pictures.logo)
    page.logo(canvas := Canvas((200, 80), medium), logo.data)
    row = [canvas.image.convert("RGB").getpixel((x, 40))[0] for x in range(80, 200)]
    dark = "".join(" #"[level < (min(row) + max(row)) / 2] for level in row)
    assert says in logo.note and max(row) - min(row) > 120 and len(dark.split()) >= 3


def test_a_logo_with_a_clear_ground_is_read_at_nine_megapixels(tmp_path):
    lettered("navy").resize((3000, 3000), 0).save(tmp_path / "logo.png", compress_level=1)
    logo = own_pictures.read_picture(tmp_path / "logo.png", own_pictures.logo)
    assert Image.open(io.BytesIO(logo.data)).size == (700, 700)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (saved(Image.new("RGB", (9, 9), "white")), "is blank"),
        (saved(Image.new("RGBA", (9, 9))), "is blank"),
        (saved(Image.new("1", (8000, 7000))), "over 50 megapixels"),
        (saved(Image.effect_noise((99, 99), 50), "JPEG")[:2000], "cut short"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "is a HEIC"),
        (b"%PDF-1.7", "save it as PNG, JPEG or SVG"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_picture_that_cannot_be_shown_says_why(prepared, data, fault):
    with pytest.raises(BeetleError, match=fault):
        prepared(data, own_pictures.logo)


def snapshot(kind="JPEG", mode="RGB", **options):
    """Red above blue, from a camera that was held on its side."""
    image, exif = Image.new("RGB", (300, 400), "blue"), Image.Exif()
    image.paste("red", (0, 0, 300, 200))
    exif[0x0112], exif[0x013B] = 6, "The photographer"
    return saved(image.rotate(90, expand=True).convert(mode), kind, exif=exif, **options)


@pytest.mark.parametrize(
    "data",
    [
        snapshot(progressive=True),
        snapshot(mode="CMYK"),
        snapshot("MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))]),
        snapshot(icc_profile=ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()),
        snapshot(icc_profile=b"\0" * 16 + b"RGB broken"),
        snapshot("PNG", "P"),
        snapshot("TIFF", compression="tiff_lzw"),
    ],
    ids=range(7),
)
def test_a_photo_is_upright_and_keeps_no_metadata(prepared, data):
    jpeg = prepared(data, own_pictures.photo).data
    shown = Image.open(io.BytesIO(jpeg))
    assert shown.size == (300, 400) and b"photographer" not in jpeg
    assert shown.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=9)


def test_a_specimen_with_only_a_photo_is_shown_with_its_label_and_credit(tmp_path, capsys):
    facts = "".join(f'{part} = ""\n' for part in ("body", "head", "leg", "eye", "feeler", "tail"))
    words = f'[specimen.dor]\nname = "Dor beetle"\nlabel = "It buries dung."\n{facts}'
    gallery = (
        '[specimen.dor]\nphoto = "IMG_1.JPG"\ncredit = "Z.1923.4"\n[specimen.ladybird]\ncredit = 7'
    )
    config = small(tmp_path, words, "en", gallery=gallery)
    (tmp_path / "IMG_1.JPG").write_bytes(snapshot())
    status, said, _ = run(capsys, "settings", "--config", config, "--state-dir", tmp_path)
    assert status == 0 and f"# {tmp_path / 'IMG_1.JPG'} is shown whole" in said
    kiosk = museum(tmp_path / "state", config=config)
    label = kiosk.roll(*PERFECT).until(SpecimenLabel).scene
    assert label.words()[:3] == ("Dor beetle", "It buries dung.", "Z.1923.4")
    colour, paper = (picture.render(label, Look((800, 480), m)) for m in (COLOUR_DISPLAY, E_PAPER))
    red, blue = (100, 80, 200, 140), (100, 230, 200, 290)
    assert ImageStat.Stat(colour.crop(red)).mean == pytest.approx([255, 0, 0], abs=9)
    assert ImageStat.Stat(paper.crop(red)).mean > ImageStat.Stat(paper.crop(blue)).mean
    next_ = kiosk.wait(120).roll(*PERFECT).until(SpecimenLabel).scene
    assert (next_.name, next_.credit, next_.photo) == ("Seven-spot ladybird", "7", b"")
    assert label.kind != next_.kind


def test_a_big_endian_16_bit_tiff_keeps_its_greys_as_a_workers_first_picture(tmp_path):
    Image.frombytes("I;16B", (64, 64), bytes([162, 7]) * 64 * 64).save(path := tmp_path / "a.tif")
    jpeg = own_pictures.read_picture(path, own_pictures.photo).data
    assert Image.open(io.BytesIO(jpeg)).convert("L").getpixel((5, 40)) == 162
