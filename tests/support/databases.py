"""Which database this run is on, and which tests are worth running again on PostgreSQL."""

import os
from pathlib import Path

import pytest

DATABASE = os.environ.get("CASINO_TEST_DATABASE") or "sqlite"
if DATABASE not in {"sqlite", "postgres"}:
    raise pytest.UsageError(f"CASINO_TEST_DATABASE is sqlite or postgres, not “{DATABASE}”.")
ON_POSTGRES = DATABASE == "postgres"

FIXTURES_WITH_A_DATABASE = {"django_db_setup", "db", "transactional_db", "new_casino"}
SERVICES = {"postgres", "redis"}
FAULTS = Path(__file__).parents[1] / "faults"


def follows_the_database(test):
    """Whether the test does anything different when the run is on PostgreSQL."""
    fixtures = set(getattr(test, "fixturenames", ()))
    chooses_its_own = (
        test.get_closest_marker("own_database")
        or fixtures & SERVICES
        or FAULTS in test.path.parents
    )
    uses_one = test.get_closest_marker("django_db") or fixtures & FIXTURES_WITH_A_DATABASE
    return bool(uses_one and not chooses_its_own)
