import pytest
from django.contrib import admin

from accounts.models import Exclusion
from tests.support.house import joined, presence, set_floor


def test_every_list_and_every_first_entry_opens(staff):
    Exclusion.objects.create(document=joined("Ana", buys="10").document, reason="other")
    for model in admin.site._registry:
        address = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        assert staff.get(address, follow=True).status_code == 200, address
        if row := model._default_manager.first():
            assert staff.get(f"{address}{row.pk}/change/", follow=True).status_code == 200, address


def test_a_player_is_found_by_any_spelling_and_listed_masked(staff):
    joined("Ana", document="01234567L"), joined("Bo")
    page = staff.get("/admin/accounts/player/", {"q": "1.234.567-l"})
    assert [player.nickname for player in page.context["cl"].result_list] == ["Ana"]
    assert "01234567L" not in page.text


def test_an_exclusion_acts_at_once(staff):
    ana = joined("Ana", document="01234567L")
    staff.post("/admin/accounts/exclusion/add/", {"document": "1.234.567-l", "reason": "cheat"})
    assert Exclusion.objects.get().document == "01234567L"
    assert presence(ana) == "outside"


@pytest.mark.parametrize(
    ("document", "cause"), [("12345678A", "check letter"), ("1234567l", "exists")]
)
def test_a_mistyped_or_repeated_exclusion_is_refused(staff, document, cause):
    Exclusion.objects.create(document="01234567L", reason="cheat")
    page = staff.post("/admin/accounts/exclusion/add/", {"document": document, "reason": "cheat"})
    assert cause in page.text
    assert Exclusion.objects.count() == 1


def test_staff_confirm_a_photo(staff):
    set_floor(photo_check=True)
    ana = joined("Ana")
    staff.post(
        "/admin/accounts/player/", {"action": "confirm_identity", "_selected_action": ana.pk}
    )
    assert presence(ana) == "inside"
