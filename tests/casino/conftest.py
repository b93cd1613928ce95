import pytest

from tests.support.house import Worker, guest


@pytest.fixture
def evening(house):
    """Commissions of 3.00. The house pays 36.00 and wins 10.00, and 5.00 is still in play."""
    ana, bo, table = guest("Ana", buys="100"), guest("Bo", buys="50"), Worker("wheel")
    table.do(ana, "bet", spot="17", stake="1", seed=table.seed_for_pocket(17))
    table.do(bo, "bet", spot="red", stake="10")
    table.do(ana, "ready"), table.do(bo, "ready")
    Worker("european").do(bo, "bet", spot="red", stake="5")
