import pytest
from django.db import IntegrityError, InterfaceError, OperationalError, connection

from tests.support.nights import ADULT, opened, ticket_for


def failing_with(error):
    def execute(*_):
        raise error

    return connection.execute_wrapper(execute)


@pytest.fixture
def visitor(staff):
    """Someone with a session, which is looked up before any view."""
    staff.raise_request_exception = False
    return staff


@pytest.mark.parametrize("error", [OperationalError, InterfaceError])
@pytest.mark.parametrize("path", ["/", "/cashier/", "/tables/wheel/", "/admin/"])
def test_pages_say_when_the_database_is_away(visitor, path, error):
    with failing_with(error):
        page = visitor.get(path)
    assert (page.status_code, page["Retry-After"]) == (503, "5")
    assert "no-store" in page["Cache-Control"]
    assert "cannot use its database" in page.text
    assert "Try again" in page.text


def test_a_form_is_said_to_be_safe_to_send_again(visitor):
    with failing_with(OperationalError):
        page = visitor.post("/cashier/buy/", {"amount": "5.00", "key": "k"})
    assert page.status_code == 503
    assert "never made twice" in page.text


def test_a_login_that_cannot_be_saved_is_an_outage_too(house, client):
    def execute(run, sql, *arguments):
        if sql.startswith('UPDATE "django_session"'):
            raise OperationalError("database is locked")
        return run(sql, *arguments)

    ticket = ticket_for(opened(), birth_date=ADULT)
    with connection.execute_wrapper(execute):
        assert client.post(ticket.path, {"nickname": "Marta"}).status_code == 503
    assert client.post(ticket.path, {"nickname": "Marta"}).url == "/"


def test_a_bug_is_not_passed_off_as_an_outage(visitor):
    with failing_with(IntegrityError):
        page = visitor.get("/")
    assert page.status_code == 500
    assert "Something went wrong" in page.text


def test_an_outage_is_logged_in_a_line_and_a_bug_with_its_traceback(visitor, caplog):
    with failing_with(OperationalError("database is locked\nand a guess at why")):
        visitor.get("/")
    assert caplog.text.splitlines()[0].endswith(": / (OperationalError: database is locked)")
    assert "Traceback" not in caplog.text
    with failing_with(IntegrityError):
        visitor.get("/")
    assert "Traceback" in caplog.text
