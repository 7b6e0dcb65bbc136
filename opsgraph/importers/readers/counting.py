"""The numbers that Word and PowerPoint put before list items."""

_ALPHABETS = {
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
}
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def spell_number(number: int, style: str) -> str:
    """`style` is Word's name for it. What a style cannot spell is given in digits."""
    alphabet = _ALPHABETS.get(style, "")
    if 0 < number <= len(alphabet):
        return alphabet[number - 1]
    if style.endswith("Roman") and 0 < number < 40:
        roman = "X" * (number // 10) + _ROMAN_UNITS[number % 10]
        return roman.lower() if style == "lowerRoman" else roman
    return f"{number:02}" if style == "decimalZero" else str(number)
