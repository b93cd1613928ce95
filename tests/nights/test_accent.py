from hypothesis import given
from hypothesis import strategies as st

from nights.accent import BLACK, FELT, WHITE, contrast, tokens_for


def test_contrast_is_wcags():
    assert round(contrast(BLACK, WHITE), 2) == 21
    assert round(contrast((0x76, 0x76, 0x76), WHITE), 2) == 4.54


@given(st.tuples(*[st.integers(0, 255)] * 3))
def test_words_stay_readable_on_any_colour_and_in_it(colour):
    tokens = tokens_for(colour)
    assert contrast(tokens["--on-accent"], colour) >= 4.5
    assert contrast(tokens["--accent-text"], FELT) >= 4.5
