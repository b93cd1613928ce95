"""Send a file while it is being made."""

from collections.abc import AsyncIterator, Iterable, Iterator
from itertools import islice

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

LINES_AT_ONCE = 2000


def streamed(
    request: HttpRequest, lines: Iterator[str], name: str, media_type: str = "text/csv"
) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        # Under ASGI, Django would gather the whole of a plain iterator before sending any.
        _aside(in_chunks(lines)) if isinstance(request, ASGIRequest) else lines,
        content_type=f"{media_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def in_chunks(lines: Iterable[str]) -> Iterator[str]:
    rest = iter(lines)
    while chunk := "".join(islice(rest, LINES_AT_ONCE)):
        yield chunk


async def _aside(chunks: Iterator[str]) -> AsyncIterator[str]:
    while chunk := await sync_to_async(lambda: next(chunks, ""))():
        yield chunk
