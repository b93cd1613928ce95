"""Lets a test leave a page that may be leaving by itself."""

from playwright.sync_api import Error

OVERTAKEN = ("net::ERR_ABORTED", "interrupted by another navigation")


def insisting(page):
    """A live page moves on when the casino changes, which cancels a `goto` that is under way."""
    goto = page.goto

    def goto_after_the_page(address, **options):
        try:
            return goto(address, **options)
        except Error as error:
            if not any(cause in error.message for cause in OVERTAKEN):
                raise
        return goto(address, **options)

    page.goto = goto_after_the_page
    return page
