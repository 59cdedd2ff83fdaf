"""Cleaning and splitting of texts. Always on a copy: the stored text is never changed."""

import html
import re
import unicodedata

import regex

LINK = re.compile(r"https?://\S+|\bwww\.\S+|\bpic\.twitter\.com/\S+|<url>", re.IGNORECASE)
RETWEET = re.compile(r"^\s*RT\b(?:\s*@\w+)?:?")
# ASCII only: in a script without spaces, the sentence goes on right after the handle.
MENTION = re.compile(r"(?<![\w.])@\w+", re.ASCII)
LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# The semicolon is required, or html.unescape would read the "&not" of "this&nothing" as a sign.
_ENTITY = re.compile(r"&(?:amp;)*#?\w+;")

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_WORD = rf"[{_UNSPACED}]\p{{M}}*|@?[[\p{{L}}\p{{N}}_*][\p{{M}}]--[{_UNSPACED}\uFE0F]]+|[\p{{So}}\p{{Sc}}%]"
_ANY_WORD = regex.compile(_WORD, regex.VERSION1)
_ASCII_WORD = re.compile(r"@?[a-z0-9_*]+|[$%]")
_NAME_JOINT = regex.compile(r"_+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})-(?=\p{L})")


def without_markup(text: str) -> str:
    """The text with HTML entities decoded and links removed."""
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(re.sub("(amp;)+(?=.)", "", entity[0])), text)
    # Looking for these characters first is several times quicker than the pattern.
    return LINK.sub(" ", text) if "/" in text or "<" in text or "ww." in text else text


def clean(text: str) -> str:
    """What a model reads. A text that is nothing but links and mentions is kept whole."""
    cleaned = MENTION.sub(" ", RETWEET.sub(" ", without_markup(text)))
    return " ".join(cleaned.split() or text.split())


def words(text: str, wildcards: bool = False) -> list[str]:
    """Case-folded words and symbols. In a script without spaces, each character is a word."""
    if not wildcards:
        text = text.replace("*", " ")
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return _ANY_WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def name_as_words(name: str) -> str:
    """`card_arrival` and `VaccineMandate` as an encoder has met them: as separate words."""
    return " ".join(_NAME_JOINT.sub(" ", name).split()) or name
