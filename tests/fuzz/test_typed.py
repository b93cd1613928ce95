"""Amounts and documents, by themselves and in the forms where guests type them."""

import re
from contextlib import suppress
from decimal import Decimal
from urllib.parse import urlencode

import pytest
from django.test import Client
from hypothesis import strategies as st

from accounts import documents
from accounts.login import PASSWORD_BACKEND
from accounts.models import Player
from cashier.ledger import wallet_of
from core.money import LARGEST_AMOUNT, format_amount, parse_amount, parse_typed_amount
from core.refusals import Refusal
from core.translation import in_words
from tests.fuzz.books import money, undone
from tests.fuzz.mischief import altered, as_bytes, fuzz, spliced, texts, values
from tests.support.house import guest
from tests.support.people import registration

AMOUNTS = ["12.50", "12,5", "7", "1.234,50 €", "1,234.50", ".5", "1000000000.00"]
DOCUMENTS = ["12345678Z", "es 1.234.567-l", "X01234567L", "ab-123 456", "1234567"]

amounts = spliced(st.sampled_from(AMOUNTS)) | st.text("0123456789.,- €", max_size=16) | texts
numbers = spliced(st.sampled_from(DOCUMENTS)) | st.text("ESXYZLT0123 .-", max_size=14) | texts


@fuzz(200, value=amounts | values)
def test_an_amount_in_a_message_is_read_exactly_or_refused(value):
    try:
        amount = parse_amount(value)
    except Refusal as refusal:
        in_words(refusal).encode()
    else:
        assert re.fullmatch("[0-9.,]+", value)
        assert 0 < amount == Decimal(value.replace(",", ".")) * 100 <= LARGEST_AMOUNT


@fuzz(200, text=amounts)
def test_a_typed_amount_keeps_its_digits_or_is_refused(text):
    try:
        amount = parse_typed_amount(text)
    except Refusal as refusal:
        in_words(refusal).encode()
    else:
        assert re.sub(r"\D", "", text).strip("0") == str(amount).strip("0")
        assert "-" not in text
        assert parse_amount(format_amount(amount)) == amount


@fuzz(200, number=numbers, spanish=st.booleans())
def test_a_document_gets_one_normal_form_or_is_refused(number, spanish):
    documents.looks_spanish(number)
    documents.masked(documents.exclusion_key(documents.normal_form(number)))  # as a search does
    with suppress(Refusal):
        document = documents.read_document(number, spanish=spanish)
        assert re.fullmatch("[A-Z0-9]{4,20}", document)
        assert documents.normal_form(document) == document


def posted(client, address, fields):
    body = urlencode({as_bytes(name): as_bytes(value) for name, value in fields.items()})
    return client.post(address, body, "application/x-www-form-urlencoded")


@pytest.fixture
def ana(house):
    player, client = guest("Ana").player, Client()
    client.force_login(player.user, PASSWORD_BACKEND)
    return player, client


@fuzz(
    30,
    action=st.sampled_from(["buy", "cash-out"]),
    fields=altered([{"amount": "12.50", "key": "k1", "rate": "2.00"}], amounts),
)
def test_the_cashier_moves_what_was_typed_or_nothing(ana, action, fields):
    player, client = ana
    before, wallet = money(), wallet_of(player.pk)
    with undone():
        status = posted(client, f"/cashier/{action}/", fields).status_code
        if status == 302:
            moved = abs(wallet_of(player.pk).purse - wallet.purse)
            assert moved == parse_typed_amount(fields["amount"])
        else:
            assert (status, money()) == (200, before)


@fuzz(25, fields=altered([registration("Bo", document_number="12345678Z")], numbers))
def test_the_door_registers_a_guest_or_shows_the_form_again(house, fields):
    before = money()
    with undone():
        status = posted(Client(), "/register/", fields).status_code
        assert (status, Player.objects.count()) in {(302, 1), (200, 0)}
        assert status == 302 or money() == before
