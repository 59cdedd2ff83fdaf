import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.folding import fingerprint, fold

SPACES = [chr(code) for code in range(0x3001) if chr(code).isspace()]


@settings(derandomize=True, database=None, max_examples=300)
@given(st.text(st.sampled_from([*SPACES, *"  aAßİ¨ﬁ🚀"]) | st.characters(), max_size=6))
def test_folding_is_what_it_was_when_fingerprints_were_first_stored(text):
    assert fold(text) == " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def test_a_stored_fingerprint():
    assert fingerprint(" Café  积极 🚀", "A\tB") == "36ffea2fc98ee1cf3c9d7861"
