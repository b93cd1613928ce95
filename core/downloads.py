"""Send a file while it is being made."""

from collections.abc import AsyncIterator, Iterator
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
        _in_chunks(lines) if isinstance(request, ASGIRequest) else lines,
        content_type=f"{media_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


async def _in_chunks(lines: Iterator[str]) -> AsyncIterator[str]:
    next_chunk = sync_to_async(lambda: "".join(islice(lines, LINES_AT_ONCE)))
    while chunk := await next_chunk():
        yield chunk
