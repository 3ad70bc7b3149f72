"""Keyboard layouts with no Latin letters, on which a command goes by the place of its key."""

import os
import unicodedata

_PLACES = "qwertyuiopasdfghjklzxcvbnm"
_RUSSIAN = dict(zip("йцукенгшщзфывапролдячсмить" + "іў", _PLACES + "so", strict=True))  # and Ukrainian, Belarusian
_OTHERS = {
    letter: place
    for layout in (
        " ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
        "  קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
        "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",  # Arabic
        "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",  # Korean
    )
    for letter, place in zip(layout, _PLACES, strict=True)
    if letter != " "
}
_SHIFTED = {"Ж": ":", "Б": "<", "Ю": ">"}
_OTHER_CYRILLIC = ("bg", "mk", "mn", "sr")  # languages whose keyboards have the Russian letters in other places


def latin_key(letter: str) -> str | None:
    """What the same key gives on a US keyboard, if that is known."""
    if (narrow := unicodedata.normalize("NFKC", letter)).isascii() and unicodedata.east_asian_width(letter) == "F":
        return narrow  # from a Chinese or Japanese input method
    language = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
    places = _OTHERS if language.startswith(_OTHER_CYRILLIC) else _OTHERS | _RUSSIAN | _SHIFTED
    return places.get(letter) or places.get(letter.lower(), "").upper() or None
