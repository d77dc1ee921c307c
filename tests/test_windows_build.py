"""The checks in the build of the download for Windows. `make wine` tries the zip itself."""

from importlib.metadata import distribution

import pytest

from windows import notices


def test_a_library_with_no_notice_stops_the_build(tmp_path):
    (libraries := tmp_path / "av.libs").mkdir()
    for name in ("avcodec-62-3968f1.dll", "libx264-165-fa4704.dll", "SDL2_mixer.dll"):
        (libraries / name).touch()
    notices.check_libraries(tmp_path)
    (libraries / "libxvidcore-4-1c807b.dll").touch()
    with pytest.raises(SystemExit, match="libxvidcore"):
        notices.check_libraries(tmp_path)


@pytest.mark.parametrize(
    ("name", "words"),
    [("fontpkg-literata", "SIL OPEN FONT LICENSE"), ("pygame-ce", "LESSER GENERAL PUBLIC LICENSE")],
)
def test_a_package_is_listed_and_its_notice_found(tmp_path, name, words):
    wheel = distribution(name)
    assert notices.copy_notice(wheel, tmp_path).startswith(f"{name} {wheel.version}: ")
    assert words.encode() in (tmp_path / f"{name}.txt").read_bytes()
