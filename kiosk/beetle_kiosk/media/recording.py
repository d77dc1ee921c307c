"""Users' recordings, in any common format, as plain WAV that the mixer and every browser play."""

import atexit
import io
import math
import shutil
import tempfile
import wave
from array import array
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from beetle_kiosk.errors import BeetleError
from beetle_kiosk.media.worker import Allowance, Worker, WorkerStopped

if TYPE_CHECKING:
    from av import AudioFrame
    from av.container import InputContainer

MOST_SECONDS = 10
RATE = 22050  # The mixer's.
_LOUDNESS = 8000  # Between that of the built-in voice and of its shouts.
_MOST_GAIN = 100  # More would only make a hiss of silence.
_DECODING_SECONDS = 3
_PADDING = 0.2  # Seconds of silence that MP3 and AAC may add.
_FORMATS = "wav,w64,aiff,caf,flac,ogg,mp3,aac,mov,matroska,amr,asf"
"""FFmpeg's names. It also reads playlists, which would open other files and web addresses."""
_UNPLAYABLE = "cannot be played: save it as M4A, WAV, MP3, OGG or FLAC."


def check_recording(path: Path) -> None:
    """Raise BeetleError unless it is a short recording. It is then ready for `as_wav`."""
    _wav(path)


def as_wav(path: Path) -> Path:
    """A temporary copy in 16-bit mono, loud enough to be heard, under the same stem."""
    return _copy(path, _wav(path))


def decode_each(paths: Iterable[str]) -> Iterator[tuple[str, Path | BeetleError]]:
    """Yield each path with its copy, as `as_wav` gives, or its fault. One worker decodes all."""
    with closing(Worker()) as worker:
        for name in paths:
            path = Path(name)
            try:
                wav = _decoded(worker, path)
                made = _fault(path, wav) if isinstance(wav, str) else _copy(path, wav)
            except OSError as error:
                made = _fault(path, f"cannot be made ready to play: {error.strerror}.")
            yield name, made


def _fault(path: Path, cause: str) -> BeetleError:
    return BeetleError(f"The sound file {path} {cause}")


def _copy(path: Path, data: bytes) -> Path:
    copy = _folder() / f"{hash(data):x}" / f"{path.stem}.wav"
    if not copy.exists():  # Old temporary files are swept away, even while we run.
        copy.parent.parent.mkdir(mode=0o700, exist_ok=True)
        copy.parent.mkdir(exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=copy.parent, delete=False) as draft:
            draft.write(data)
        Path(draft.name).replace(copy)
    return copy


@cache
def _folder() -> Path:
    folder = tempfile.mkdtemp(prefix="beetle-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _wav(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise BeetleError(f"There is no sound file at {path}.")
        found = path.stat()
    except OSError as error:
        raise BeetleError(f"{path} cannot be read: {error.strerror}.") from error
    result = _wav_or_fault(path, (found.st_mtime_ns, found.st_size))
    if isinstance(result, str):
        raise _fault(path, result)
    return result


@lru_cache(maxsize=4)
def _wav_or_fault(path: Path, version: object) -> bytes | str:
    """A recording's WAV or its fault, cached as the settings try one rules file several times."""
    with closing(Worker()) as worker:
        return _decoded(worker, path)


def _decoded(worker: Worker, path: Path) -> bytes | str:
    try:
        return worker.run(Allowance(_DECODING_SECONDS), wav_bytes, path, level=True)
    except BeetleError as error:
        return str(error)
    except WorkerStopped:
        return _UNPLAYABLE


def wav_bytes(path: Path, level: bool = False) -> bytes:
    """A recording as WAV, decoded in this process. A user's file goes to the worker for it."""
    try:
        with path.open("rb") as file:
            samples = _samples(file)
    except PermissionError as error:
        raise BeetleError(f"cannot be read: {error.strerror}.") from error
    if not samples:
        raise BeetleError("has nothing in it: record it again.")
    out = io.BytesIO()
    with wave.open(out, "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        wav.writeframes(_levelled(array("h", samples)) if level else samples)
    return out.getvalue()


def _levelled(samples: "array[int]") -> "array[int]":
    """A quiet recording raised to the built-in voice, with any peak rounded off and not clipped.

    It is judged by the middle of its loudest fifth of a second, which no pause or click moves.
    """
    blocks = (samples[at : at + RATE // 50] for at in range(0, len(samples), RATE // 50))
    loudest = sorted(math.hypot(*each) / math.sqrt(len(each)) for each in blocks)[-10:]
    gain = _LOUDNESS / max(loudest[len(loudest) // 2], _LOUDNESS / _MOST_GAIN)
    if gain <= 1:
        return samples
    return array("h", (round(32767 * math.tanh(each * gain / 32767)) for each in samples))


def _samples(file: BinaryIO) -> bytearray:
    import av

    samples = bytearray()
    # The pixels are those of cover art or a video, which FFmpeg would decode just to look.
    options = {"format_whitelist": _FORMATS, "protocol_whitelist": "none", "max_pixels": "1"}
    try:
        with av.open(file, "r", options=options, metadata_errors="ignore") as container:
            for frame in _frames(container):
                samples += bytes(frame.planes[0])[: 2 * frame.samples]
    except (av.FFmpegError, OSError, ValueError) as error:
        raise BeetleError(_UNPLAYABLE) from error
    return samples


def _frames(container: "InputContainer") -> Iterator["AudioFrame"]:
    """The resampled frames, up to the limit. A file's own word for its length may be a guess."""
    import av

    if not container.streams.audio:
        raise BeetleError(_UNPLAYABLE)
    resampler = av.AudioResampler("s16", "mono", RATE)
    seconds = 0.0
    for frame in container.decode(audio=0):
        if (seconds := seconds + frame.samples / frame.sample_rate) > MOST_SECONDS + _PADDING:
            raise BeetleError(f"lasts over {MOST_SECONDS} s: trim it.")
        yield from resampler.resample(frame)
    yield from resampler.resample(None)
