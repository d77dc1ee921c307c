"""Take an SVG apart, so that any of its named objects can be drawn without the rest."""

import re
from collections.abc import Collection, Iterator
from copy import copy
from math import isfinite
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from beetle_kiosk.errors import BeetleError

ViewBox = tuple[float, float, float, float]
"""Left, top, width and height, in the drawing's own units."""

MOST_DEPTH = 60
_SVG = "http://www.w3.org/2000/svg"
_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"
_SERIF_ID = "{http://www.serif.com/}id"
_SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_DRAWN = {*_SHAPES, "g", "a", "svg", "switch", "use", "text", "image"}
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?"
_REFERENCE = re.compile(r"""url\(\s*['"]?#([^'")\s]+)""")
_HIDDEN = re.compile(r"display\s*:\s*none;?")


def plain(name: str) -> str:
    """One spelling for `leg-1`, `Leg 1` and `LEG_1`."""
    return re.sub(r"[\s_\-–]", "", name).casefold()


def numbers(text: str) -> tuple[float, ...]:
    return tuple(map(float, re.findall(_NUMBER, text)))


class Drawing:
    """A parsed SVG, with no link to anything outside it."""

    def __init__(self, text: str) -> None:
        try:
            self._root = fromstring(text.strip())
        except ParseError as error:
            raise BeetleError(f"is not an SVG drawing ({error}).") from error
        if self._root.tag not in ("svg", f"{{{_SVG}}}svg"):
            raise BeetleError("is not an SVG drawing.")
        self.page = _page(self._root)
        self.objects = list(_objects(self._root))
        """In painting order."""
        self.named = _names(self.objects)
        """The objects that go by each name, less any that is inside another of that name."""
        _tidy(self._root)
        self._parents = {child: parent for parent in self._root.iter() for child in parent}
        self._ids = {each.get("id"): each for each in self._root.iter()}
        self._styles = list(self._root.iter("style"))

    def all(self, *tags: str) -> list[Element]:
        return [each for each in self._root.iter() if each.tag in tags]

    def with_siblings(self, same: list[Element]) -> list[Element]:
        """The first of these, and those beside it that show. Any others will be drafts."""
        first, *rest = same
        beside = (each for each in rest if self._parents.get(each) is self._parents.get(first))
        return [first, *(each for each in beside if not _is_hidden(each))]

    def markup(self, shown: Collection[Element], hidden: Collection[Element]) -> str:
        """The SVG of those objects in their layers, with their gradients, clips and originals."""
        layers = {layer for each in shown for layer in self._around(each)}

        def pruned(element: Element, inside: bool) -> Element:
            inside = inside or element in shown
            twin = copy(element)
            twin[:] = [
                pruned(child, inside)
                for child in element
                if child in shown or child in layers or (inside and child not in hidden)
            ]
            if element in shown or element in layers:  # A layer may be hidden while drawing.
                style = _HIDDEN.sub("", twin.get("style", ""))
                twin.attrib = {**twin.attrib, "style": f"display:inline;{style}"}
            return twin

        body, defs = pruned(self._root, False), Element("defs")
        body.tag = "g"
        defs.extend([*self._styles, *self._used([body, *self._styles])])
        # Where an id is repeated, the first counts: so a clone gets its original unpruned.
        return tostring(defs, encoding="unicode") + tostring(body, encoding="unicode")

    def whole(self) -> str:
        """All of it, as the markup for `document`."""
        body = copy(self._root)
        body.tag = "g"
        return tostring(body, encoding="unicode")

    def _around(self, element: Element) -> Iterator[Element]:
        while element in self._parents:
            element = self._parents[element]
            yield element

    def _used(self, users: list[Element]) -> list[Element]:
        used: dict[str, Element] = {}
        while users:
            for each in users.pop().iter():
                values = " ".join(value for key, value in each.items() if key != "d")
                names = _REFERENCE.findall(f"{values} {each.text}")
                for name in (*names, each.get("href", "")[1:]):
                    if name in self._ids and name not in used:
                        used[name] = self._ids[name]
                        users.append(used[name])
        return list(used.values())


def document(markup: str, view: ViewBox, size: tuple[int, int]) -> str:
    """A whole SVG that shows that view at exactly that size."""
    return (
        f'<svg xmlns="{_SVG}" width="{size[0]}" height="{size[1]}" preserveAspectRatio="none" '
        f'viewBox="{" ".join(map(str, view))}">{markup}</svg>'
    )


def _is_hidden(element: Element) -> bool:
    return element.get("display") == "none" or bool(_HIDDEN.search(element.get("style", "")))


def _page(root: Element) -> ViewBox:
    sides = _length(root, "width"), _length(root, "height")
    box = numbers(root.get("viewBox", "")) or (0, 0, *sides)
    if len(box) != 4 or min(box[2:]) <= 0 or not all(map(isfinite, box)):
        raise BeetleError("has no page size: give it a viewBox, or a width and a height.")
    return box[0], box[1], box[2], box[3]


def _length(root: Element, side: str) -> float:
    found = re.fullmatch(rf"({_NUMBER})\s*(\D*)", root.get(side, "").strip())
    return float(found[1]) * _PIXELS.get(found[2], 0) if found else 0


def _names(objects: list[Element]) -> dict[str, list[Element]]:
    """The objects by name. An Inkscape label wins, as a copy keeps much of its original's id."""
    labelled: dict[str, list[Element]] = {}
    others: dict[str, list[Element]] = {}
    for each in objects:
        # Where Affinity or Illustrator must change a name to make an id, it records the name too.
        given = each.get(_SERIF_ID) or each.get("data-name") or _from_id(each.get("id", ""))
        for names, name in ((labelled, each.get(_LABEL, "")), (others, given)):
            if name and not _inside(each, same := names.setdefault(plain(name), [])):
                same.append(each)
    by_id = {plain(each.get("id", "")): [each] for each in reversed(objects)}
    return by_id | others | labelled


def _from_id(id_: str) -> str:
    """The name in an id. Illustrator writes `_` as `_x5F_`, and numbers repeats, as in `_2_`."""
    return re.sub(r"_x([0-9A-F]{2,4})_|_\d+_$", _unescaped, id_)


def _unescaped(found: re.Match[str]) -> str:
    return chr(int(found[1], 16)) if found[1] else ""


def _inside(element: Element, earlier: list[Element]) -> bool:
    return bool(earlier) and any(each is element for each in earlier[-1].iter())


def _objects(parent: Element, depth: int = 0) -> Iterator[Element]:
    for child in parent if depth < MOST_DEPTH else ():
        if child.tag.removeprefix(f"{{{_SVG}}}") in _DRAWN:
            yield child
            yield from _objects(child, depth + 1)


def _tidy(element: Element, depth: int = 0) -> None:
    """Drop editors' own notes, and every link to anything outside the file."""
    if depth > MOST_DEPTH:
        raise BeetleError(f"has groups more than {MOST_DEPTH} deep.")
    element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    link = element.get("href") or element.get("{http://www.w3.org/1999/xlink}href") or ""
    element.attrib = {k: v for k, v in element.items() if k[0] != "{" and k != "href"}
    if re.match(r"data:[\w/+.;=-]*," if element.tag in ("image", "feImage") else "#", link):
        element.set("href", link)
    for child in element:
        _tidy(child, depth + 1)
    element[:] = [child for child in element if child.tag[0] != "{"]
