"""The one-time link that makes the first staff account, so that there is no default password."""

from django import forms
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.audit_trail import Attribution
from accounts.forms import NewPasswordForm, clean_name_of_login
from accounts.models import DoorPolicy, User
from cashier.days import open_day
from cashier.fields import AmountInput
from cashier.models import BrentPrice
from casino.config.shared_secrets import forget_secret, shared_secret
from core.money import format_amount
from core.refusals import gettext_noop
from core.translation import in_words

_TOKEN = "setup-token"


class FirstStaffForm(NewPasswordForm):
    username = forms.CharField(
        label=_("Username"), max_length=30, widget=forms.TextInput({"autocomplete": "username"})
    )
    brent_price = AmountInput(
        label=_("Today's Brent price"),
        required=False,
        help_text=_("Dollars a barrel, such as 80.00. If you do not know it, enter it later."),
    )

    def clean_username(self) -> str:
        return clean_name_of_login(self.cleaned_data["username"])


def setup_path() -> str | None:
    if User.objects.filter(is_staff=True).exists():
        return None
    return reverse("setup", args=[shared_secret(_TOKEN)])


def is_setup_path(path: str) -> bool:
    return constant_time_compare(path, setup_path() or "")


def create_first_staff(form: FirstStaffForm) -> User | None:
    """None if someone else has just done so, or has taken the name, which the form then says."""
    user = form.new_user(form.cleaned_data["username"])
    user.is_staff = user.is_superuser = True
    with transaction.atomic():
        DoorPolicy.locked()
        if User.objects.filter(is_staff=True).exists():
            return None
        if refusal := User.objects.name_in_use(user.username):  # a guest may have been quicker
            form.add_error("username", in_words(refusal))
            return None
        user.save()
        if price := form.cleaned_data["brent_price"]:
            brent, _new = BrentPrice.objects.update_or_create(
                date=open_day(), defaults={"price": price}
            )
            attribution = Attribution(user, gettext("The day's price"))
            attribution.record(gettext_noop("Added"), brent, after={"price": format_amount(price)})
    forget_secret(_TOKEN)
    return user
