"""Nights on the back office's front page."""

from tests.support.back_office import member_of
from tests.support.nights import ended, opened, planned


def test_without_a_night_it_only_offers_to_plan_one(staff):
    page = staff.get("/admin/").text
    assert ("Plan a night" in page, "Call last orders" in page) == (True, True)
    assert "nights-title" not in page
    assert "Plan a night" not in member_of("door").get("/admin/").text


def test_nights_come_in_order_with_their_next_steps(staff):
    for slug in ("first", "second", "third"):
        ended(opened(slug))
    ended(opened("practice", is_rehearsal=True))
    opened("spring", minutes=60)
    planned("summer")
    listed = staff.get("/admin/").context["nights"]
    assert [(night.slug, step.action) for night, step in listed] == [
        ("spring", "Go to the desk"),
        ("summer", "Upload the guest list"),
        ("third", "Print the results"),
        ("second", "Print the results"),
    ]
    at_the_door = member_of("door").get("/admin/").text
    assert ("Spring night" in at_the_door, "/host/" in at_the_door) == (True, False)


def test_while_a_night_is_on_the_houses_buttons_say_whose_they_are(staff):
    opened(minutes=60)
    page = staff.get("/admin/").text
    for words in ("Call last orders", "Print the poster", "Make a projector link", "Standings"):
        assert f">{words}<" not in page
    assert "Close the house’s tables" in page


def test_only_tables_in_use_are_counted(staff):
    def count():
        page = staff.get("/admin/").context
        return len(page["tables"]) + page["other_tables"]

    of_the_house = count()
    planned("summer")
    night = opened()
    assert count() == of_the_house + night.tables.count()
    ended(night).tables.update(fault="KeyError")
    assert count() == of_the_house
    assert "halted" not in staff.get("/admin/").text
