import pytest

from engine.media.font import spell

(BOX,) = spell("日")


@pytest.mark.parametrize(("text", "misread"), [("10²", "102"), ("1½", "11/2"), ("2⁸", "28"), ("H₂O", "H2O")])
def test_a_raised_or_fractional_number_does_not_read_as_another(text, misread):
    assert spell(text) != spell(misread)


@pytest.mark.parametrize("text", ["¹²³¼½¾®¶†―", "ӘәҒғҚқҢңӨөҰұҮүҺһ", "a\t", "♠♥♣♦"])
def test_these_have_letters_of_their_own(text):
    assert len(set(spell(text)) - {BOX}) == len(text)


def test_a_caron_stands_beside_a_tall_letter():
    assert spell("ďťľd\u030c") == spell("d’t’l’d’")


def test_a_tall_small_letter_keeps_its_body_under_an_accent():
    plain, accented = (each.bitmap for each in spell("hĥ"))
    assert accented.rgba.endswith(plain.rgba[2 * 4 * plain.width :])
