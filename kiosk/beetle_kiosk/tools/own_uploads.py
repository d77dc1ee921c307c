"""Take in a user's rules, art, recordings or gallery. Nothing is used until it has been checked."""

import hashlib
import os
import re
import secrets
import shutil
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import beetle_assets
from beetle_kiosk.errors import BeetleError
from beetle_kiosk.files import zips
from beetle_kiosk.files.rules import BUILT_IN, load_rules
from beetle_kiosk.files.text import read_to_edit
from beetle_kiosk.media.checked_rules import load_checked
from beetle_kiosk.modes.exhibit.language import entries
from beetle_kiosk.modes.exhibit.words_file import read_table, shipped
from beetle_kiosk.settings import own_files
from beetle_kiosk.settings.editing import changed
from beetle_kiosk.settings.own_files import Files
from beetle_kiosk.storage.folders import write_whole
from beetle_kiosk.tools.settings_editor import EDITING, Changes, Editor

MOST_RULES_BYTES, MOST_GALLERY_BYTES = 20_000_000, 100_000_000
_PICTURES = (".svg", ".png", ".jpg", ".jpeg", ".tif", ".tiff", ".heic")
_CLUTTER = re.compile(r"(?i)(^|/)(\.(?![./])|~|__macosx/|thumbs\.db$|desktop\.ini$)")

Sent = Mapping[str, Path]
"""Files by the names that they came with, which may have folders and are not to be trusted."""


def rule_sets(state: Path) -> list[Path]:
    return sorted(_store(state).glob("rules-*/*.[tT][oO][mM][lL]*"))


def galleries(state: Path) -> list[Path]:
    found = _store(state).glob("gallery-*")
    return sorted(each for each in found if entries(each).keys() & {"gallery.toml", "words"})


def _store(state: Path) -> Path:
    return (state / own_files.FOLDER).resolve()  # As a path in the settings is.


def add_rules(editor: Editor, sent: Sent) -> str:
    """Use a rules file with what it names, or give the rules in force new art or a new shout."""
    with EDITING, _scratch() as scratch:
        sent, source = _tidied(sent, scratch, MOST_RULES_BYTES), editor.sources().settings().rules
        now = beetle_assets.RULES / f"{source}.toml" if source in BUILT_IN else Path(source)
        had = own_files.with_named(now, own_files.beside(now))
        tomls = [name for name in sent if name.lower().endswith((".toml", ".txt"))]
        if len(tomls) > 1:
            raise BeetleError(f"{tomls[0]} and {tomls[1]} are both rules: send one at a time.")
        rest = {name: path for name, path in sent.items() if name not in tomls}
        toml = scratch / "sent" / "-" / (f"our-{now.name}" if source in BUILT_IN else now.name)
        if tomls:
            toml = toml.with_name(f"{_base(tomls[0]).removesuffix('.txt').rsplit('.', 1)[0]}.toml")
        write_whole(toml, sent[tomls[0]].read_bytes() if tomls else _naming(rest, source, now))
        files = own_files.with_named(toml, _finder(rest, had))
        _write(files, trial := scratch / "new")
        rules = load_checked(str(trial / (name := next(iter(files)))))
        _refuse_strays(rest, files, f'{toml.name}: name it there, in art = "…" or recording = "…"')
        _refuse_outsiders([rules.art, rules.recording], trial)
        # Beetles in the collection go by their art's path, so that outlasts a change of rules.
        art = [name for name in files if name.lower().endswith(".svg")]
        digest = hashlib.sha256(b"".join(own_files.contents(files[each]) for each in art or files))
        folder = _store(editor.state) / f"rules-{digest.hexdigest()[:8]}"
        editor.check({"rules": str(trial / name)})
        _write(dict(reversed(files.items())), folder)
        editor.save({"rules": str(folder / name)})
        for old in rule_sets(editor.state):
            if old.name == name and old.parent != folder:
                _delete(old)
        return rules.name


def add_gallery(editor: Editor, sent: Sent, language: str) -> str:
    """Use a whole folder, or add loose files to the gallery in force. Says how that went."""
    with EDITING, _scratch() as scratch:
        sent, now = _tidied(sent, scratch, MOST_GALLERY_BYTES), editor.sources().settings()
        trial = scratch / "new"
        loose = not any("/" in name for name in sent)
        if not loose:
            _write(_from_folder(sent, scratch), trial)
        else:
            had = own_files.gallery_files(Path(now.gallery)) if now.gallery else {}
            _write(_from_loose(sent, had, language or now.languages[0], scratch), trial)
        changes = _speaking(editor, trial, now.languages)
        folder = _store(editor.state) / f"gallery-{secrets.token_hex(4)}"
        try:
            _write(own_files.gallery_files(trial), folder)
            editor.save({**changes, "gallery": str(folder)})
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        if loose and now.gallery and Path(now.gallery) in galleries(editor.state):
            _delete(Path(now.gallery))  # All of it is in the new one.
        said = f"The exhibit now has your gallery, in {', '.join(changes['languages'])}."
        off = (code for code in now.languages if code not in changes["languages"])
        return said + "".join(f" It has no words/{c}.toml, so {c} is now off." for c in off)


def remove(editor: Editor, path: Path) -> None:
    """Stop using a rule set or a gallery that was taken in, and delete it."""
    with EDITING:
        if path not in (*rule_sets(editor.state), *galleries(editor.state)):
            raise BeetleError("That has been removed already.")
        sources = editor.sources()
        given = (*sources.file.items(), *sources.remembered.items())
        changes: dict[str, object] = {key: None for key, value in given if value == str(path)}
        if "gallery" in changes:
            changes["languages"] = [*filter(shipped, sources.settings().languages)] or None
        if changes:
            editor.save(changes)
        _delete(path)


def _delete(path: Path) -> None:
    """Delete rules or a gallery, but for the art, from which the collection's beetles are drawn."""
    if not (folder := path).is_dir():
        path.unlink()
        if any((folder := path.parent).glob("*.toml")):  # Other rules have the same art.
            return
    for each in sorted([folder, *folder.rglob("*")], reverse=True):
        if each.is_dir() and not any(each.iterdir()):
            each.rmdir()
        elif each.is_file() and each.suffix.lower() != ".svg":
            each.unlink()


@contextmanager
def _scratch() -> Iterator[Path]:
    """A folder to try things in. A fault names each file as the user knows it."""
    with TemporaryDirectory(prefix="beetle-") as name:
        folder = Path(name).resolve()
        try:
            yield folder
        except BeetleError as error:
            ours = rf"{re.escape(str(folder))}[/\\](new|sent[/\\]-)([/\\])?"
            cause = re.sub(ours, lambda found: "" if found[2] else "what was sent", str(error))
            raise BeetleError(cause) from error


def _tidied(sent: Sent, scratch: Path, most: int) -> Sent:
    """With a zip unpacked, and less what a computer leaves in a folder for its own use."""
    if len(sent) == 1 and (name := next(iter(sent))).lower().endswith(".zip"):
        with zips.opened(sent[name], _base(name), most) as packed:
            packed.extractall(inside := scratch / "zip" / "top")
        found = filter(Path.is_file, inside.rglob("*"))
        sent = {path.relative_to(inside.parent).as_posix(): path for path in found}
    kept = {unicodedata.normalize("NFC", n): sent[n] for n in sent if not _CLUTTER.search(n)}
    if not kept:
        raise BeetleError("Choose the files first.")
    return kept


def _base(name: str) -> str:
    return zips.safe_name(re.split(r"[/\\]", name)[-1])


def _finder(sent: Sent, had: Files) -> Callable[[str], Path | None]:
    """Finds a file by its path or else by its name, in any case, and never on this computer."""
    pool = {**{name: path for name, path in had.items() if isinstance(path, Path)}, **sent}
    by_name = {_base(name).lower(): path for name, path in pool.items()}
    return lambda typed: sent.get(typed) or by_name.get(_base(typed).lower())


def _naming(sent: Sent, source: str, now: Path) -> bytes:
    """The rules in force, changed to name this art and this recording."""
    names: dict[str, str] = {}
    for name in map(_base, sent):
        key = "art" if name.lower().endswith(_PICTURES) else "recording"
        if names.setdefault(key, name) != name:
            raise BeetleError(f"Send only one of {names[key]} and {name}.")
    if source in BUILT_IN:
        names["name"] = f"Our {load_rules(source).name}"
    return changed(read_to_edit(now), names)


def _refuse_strays(sent: Sent, files: Files, cure: str) -> None:
    if strays := [name for name, path in sent.items() if path not in files.values()]:
        raise BeetleError(f"{_base(strays[0])} is not used by {cure}.")


def _refuse_outsiders(paths: list[str | None], folder: Path) -> None:
    for path in filter(Path.is_absolute, map(Path, filter(None, paths))):
        if not Path(os.path.normpath(path)).is_relative_to(folder):
            raise BeetleError(f"{path.name} is named, so send that too.")


def _from_folder(sent: Sent, scratch: Path) -> Files:
    """The gallery within whatever folder was sent."""
    top = r"(?i)(|.*?/)(gallery\.toml(\.txt)?$|words/)"
    tops = [found[1] for name in sent if (found := re.match(top, name))]
    if not tops:
        raise BeetleError("There is no gallery.toml and no words folder in what was sent.")
    top = min(tops, key=len)
    inside = {name.removeprefix(top): sent[name] for name in sent if name.startswith(top)}
    words = {
        "/".join(map(zips.safe_name, name.split("/"))): path
        for name, path in inside.items()
        if name.lower().startswith("words/") and name.count("/") <= 2
    }
    return _with_pictures({**sent, **inside}, {}, scratch) | words


def _from_loose(sent: Sent, had: Files, language: str, scratch: Path) -> Files:
    """Each file goes where its kind belongs."""
    files = had | _with_pictures(sent, had, scratch)
    for name, path in sent.items():
        low = _base(name).lower().removesuffix(".txt")
        if low.endswith(".toml") and low != "gallery.toml":
            files[f"words/{low}"] = path
        elif not low.endswith((".toml", *_PICTURES)):
            place = PurePosixPath("words", zips.safe_name(language), low)
            earlier = str(place.with_suffix(""))
            files = {
                n: each for n, each in files.items() if n.lower().rpartition(".")[0] != earlier
            }
            files[str(place)] = path
    pictures = {name: path for name, path in sent.items() if name.lower().endswith(_PICTURES)}
    _refuse_strays(pictures, files, 'gallery.toml: name it there, as in logo = "…", and send both')
    return files


def _with_pictures(sent: Sent, had: Files, scratch: Path) -> Files:
    """The gallery.toml that was sent, or else the one that there was, with all that it names."""
    files: Files = {}
    for name, each in {**had, **sent}.items():
        if name.lower().removesuffix(".txt") == "gallery.toml":
            write_whole(toml := scratch / "sent" / "-" / "gallery.toml", own_files.contents(each))
            read_table(toml)  # Its own fault says more than that its pictures are not used.
            files = own_files.with_named(toml, _finder(sent, had))
    return files


def _speaking(editor: Editor, folder: Path, now: tuple[str, ...]) -> Changes:
    """Settings under which a gallery works: with its languages added, or else with only those."""
    names = own_files.gallery_files(folder)
    own = [found[1] for name in names if (found := re.match(r"words/([^/.]+)", name))]
    both = tuple(dict.fromkeys([*now, *own]))
    changes = {"gallery": str(folder), "languages": both}
    try:
        editor.check(changes)
    except BeetleError:
        if not own or set(own) == set(both):
            raise
        editor.check(changes := {**changes, "languages": [each for each in both if each in own]})
    return changes


def _write(files: Files, folder: Path) -> None:
    for name, each in files.items():
        write_whole(folder / name, own_files.contents(each))
