import pytest
from hypothesis import given
from hypothesis import strategies as st
from stdnum.es import dni

from accounts.documents import exclusion_key, masked, normal_form, read_document
from core.refusals import Refusal


@pytest.mark.parametrize(
    ("typed", "document"),
    [
        ("01234567L", "01234567L"),
        ("1234567l", "01234567L"),
        (" 1.234.567-L ", "01234567L"),
        ("ES01234567L", "01234567L"),
        ("es-1234567 l", "01234567L"),
        ("01234567\u2013L\u200e", "01234567L"),
        ("０１２３４５６７Ｌ", "01234567L"),
        ("x-1234567-l", "X1234567L"),
        ("X01234567L", "X1234567L"),
        ("ESX01234567L", "X1234567L"),
        ("X123456S", "X0123456S"),
    ],
)
@pytest.mark.parametrize("spanish", [True, False])
def test_spelling_and_chosen_type_make_no_difference(typed, document, spanish):
    assert read_document(typed, spanish=spanish) == document


@pytest.mark.parametrize(
    ("typed", "spanish", "cause"),
    [
        ("12345678A", True, "check letter"),
        ("X1234567A", True, "check letter"),
        ("12345678", True, "written like"),
        ("A58818501", True, "written like"),  # a company's number
        ("AB1", False, "4 to 20"),
        ("A" * 21, False, "4 to 20"),
        ("AB/1234", False, "4 to 20"),
        ("ÑÑ1234", False, "4 to 20"),
    ],
)
def test_a_wrong_number_is_refused_with_the_cause(typed, spanish, cause):
    with pytest.raises(Refusal, match=cause):
        read_document(typed, spanish=spanish)


def test_a_passport_that_starts_with_es_keeps_its_letters():
    assert read_document("es 1234567", spanish=False) == "ES1234567"


@given(st.integers(1000, 99_999_999))
def test_a_dni_and_its_bare_digits_bar_each_other(number):
    letter = dni.calc_check_digit(f"{number:08}")
    spellings = [f"{number}{letter}", f"{number:08}{letter}", str(number), f"ES{number:08}"]
    assert {exclusion_key(normal_form(each)) for each in spellings} == {f"{number:08}"}


@given(st.text("0123456789XYZESLTRW .-", max_size=14) | st.text(max_size=12))
def test_any_number_is_read_to_a_settled_form_or_refused(typed):
    try:
        document = read_document(typed, spanish=False)
    except Refusal:
        return
    assert normal_form(document) == document
    assert document[: len(document) // 2] not in masked(document)[: len(document) // 2]
