"""A night's colour, as a stylesheet: the content security policy allows no inline style."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

Colour = tuple[int, ...]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
FELT = (0x10, 0x58, 0x3E)  # the lightest that text is set on: --felt-600
READABLE = 4.5  # WCAG's least contrast for small text


@require_safe
@cache_control(max_age=24 * 60 * 60)
def stylesheet(request: HttpRequest, colour: str) -> HttpResponse:
    tokens = tokens_for(tuple(bytes.fromhex(colour)))
    rules = "".join(f"{name}:#{bytes(value).hex()};" for name, value in tokens.items())
    return HttpResponse(f":root:root{{{rules}}}", content_type="text/css")  # outweighs tokens.css


def tokens_for(accent: Colour) -> dict[str, Colour]:
    """Whatever the host picks, words stay readable both on it and in it."""
    paler = (tuple(part + (255 - part) * step // 20 for part in accent) for step in range(21))
    return {
        "--accent": accent,
        "--on-accent": max(BLACK, WHITE, key=lambda ink: contrast(ink, accent)),
        "--accent-text": next(each for each in paler if contrast(each, FELT) >= READABLE),
    }


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    shares = (part / 255 for part in colour)
    linear = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares
    )
    return sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))
