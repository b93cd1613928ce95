"""Whether a page fits the smallest screen, and whether its buttons keep still under a thumb.

Each check gives its faults in words, so a test asserts that the list is empty.
"""

from pathlib import Path

from tests.browser.table_page import NEXT_FRAME, PHONE

UPRIGHT = PHONE | {"viewport": {"width": 360, "height": 560}}
SIDEWAYS = PHONE | {"viewport": {"width": 560, "height": 360}}
LANGUAGES = ("en", "es", "ca")

IN_PAGE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").removesuffix(";\n")
# Parts glide to a new size, and do not fit on the way. The clock's long sweep is not waited for.
COME_TO_REST = """async () => {
  const isBrief = ({ effect }) => effect.getComputedTiming().endTime < 1000;
  await Promise.allSettled(document.getAnimations().filter(isBrief).map((each) => each.finished));
}"""


def longest_name(serial):
    """Of the widest letter, with nowhere to break."""
    return str(serial).rjust(30, "W")


def _ask(page, check, *arguments):
    return page.evaluate(f"(given) => ({IN_PAGE}).{check}(...given)", list(arguments))


def turn(page, device):
    """Give the page this device's screen. What sizes itself by script takes a second frame."""
    page.set_viewport_size(device["viewport"])
    for _ in range(2):
        page.evaluate(NEXT_FRAME)
    page.evaluate(COME_TO_REST)


def out_of_sight(page, *selectors):
    """What is missing, off the screen, clipped or covered; and any scrolling of the page."""
    return _ask(page, "outOfSight", selectors)


def cut_short(page, *selectors):
    """Texts that spill out of these elements, or are clipped within them."""
    return _ask(page, "cutShort", selectors)


def overlapping(page, *selectors):
    """Pairs of these elements that lie on each other."""
    return _ask(page, "overlapping", selectors)


def too_small(page, *selectors, least=40):
    """Targets that are narrower or lower than `least` pixels."""
    return _ask(page, "tooSmall", selectors, least)


def places_of(page, selector):
    """The box of each match, to compare with another moment's."""
    return _ask(page, "placesOf", selector)


def middle_of(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def tap_blindly(page, point, times=1):
    """Unlike Playwright's own tap, this waits for nothing and hits whatever is there."""
    for _ in range(times):
        page.touchscreen.tap(point["x"], point["y"])


class Ambushes:
    """Watches every frame for a control that would take a tap too soon after it has changed.

    A change is appearing, moving, being uncovered, or a new value of `meaning`: the source of a
    function that is given the control. A reload ends the watch.
    """

    def __init__(self, page, controls, meaning="() => null"):
        self._watch = page.evaluate_handle(
            f"(controls) => ({IN_PAGE}).watchForAmbushes(controls, {meaning})", controls
        )

    def found(self):
        return self._watch.evaluate("(found) => [...found]")
