"""Read dice notation whole, or refuse it with the place and the cause."""

import unicodedata
from functools import lru_cache
from typing import NoReturn

from throng.dice.notation import Notation, Term
from throng.records import Refusal

MOST_CHARACTERS, MOST_DICE, MOST_SIDES = 200, 200, 1000

_ALIKE = {"−": "-", "⁃": "-", "\u200b": " ", "\u2060": " ", "\ufeff": " ", "*": "x", "×": "x", "＋": "+"}


@lru_cache(maxsize=512)
def parse(text: str) -> Notation:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"Too long: {len(text):,} characters, and dice can have {MOST_CHARACTERS}.")
    return _Reader(text).whole()


def _plain(character: str) -> str:
    if character.isspace():
        return " "
    if character.isascii():
        return _ALIKE.get(character, character.lower())
    return "-" if unicodedata.category(character) == "Pd" else _ALIKE.get(character, character)


def _is_word(word: str) -> bool:
    letters = [unicodedata.category(each)[0] in "LM" for each in word]
    joined = all(letter or each in "'’-" for letter, each in zip(letters, word, strict=True))
    return sum(letters) >= 2 and letters[0] and letters[-1] and joined


class _Reader:
    def __init__(self, text: str) -> None:
        self.typed = text
        self.text = "".join(map(_plain, text))
        self.at = 0
        self.dice = 0

    def whole(self) -> Notation:
        if not self.text.strip():
            raise Refusal("Enter dice or a number, such as 2d6+3.")
        self.skip_spaces()
        start = self.at
        if self.number() is not None and self.take("(", spaced=True):  # the stat-block form, 7 (2d6)
            notation = self.sum()
            if not notation.terms:
                self.refuse("the brackets must hold dice")
            if not self.take(")", spaced=True):
                self.refuse("a closing bracket is needed")
        else:
            self.at = start
            notation = self.sum()
        return notation.but(label=self.label())

    def sum(self) -> Notation:
        terms, plus = [], 0
        sign = self.sign() or 1
        while sign:
            term = self.term()
            times = sign * self.multiplier()
            if isinstance(term, Term):
                terms.append(term.but(times=times))
            else:
                plus += term * times
            sign = self.sign()
        return Notation(tuple(terms), plus)

    def sign(self) -> int:
        return 1 if self.take("+", spaced=True) else -1 if self.take("-", spaced=True) else 0

    def term(self) -> Term | int:
        self.skip_spaces()
        start = self.at
        count = self.number()
        if not self.take("d"):
            return self.refuse("dice or a number is needed") if count is None else count
        sides = 100 if self.take("%") else self.number()
        if sides is None:
            self.refuse("the number of sides is needed after “d”")
        if not 1 <= sides <= MOST_SIDES:
            self.refuse(f"a die has 1 to {MOST_SIDES:,} sides", start)
        if count == 0:
            self.refuse("roll at least one die", start)
        count = count or 1
        self.dice += count
        if self.dice > MOST_DICE:
            self.refuse(f"the limit is {MOST_DICE} dice in all", start)
        lowest = self.take("kl")
        keep = self.number() if lowest or self.take("kh") else count
        if not keep:
            self.refuse("say how many dice to keep, at least 1")
        if keep > count:
            self.refuse(f"you cannot keep {keep} dice out of {count}", start)
        return Term(count, sides, keep, lowest and keep < count)

    def multiplier(self) -> int:
        start = self.at
        if not self.take("x", spaced=True):
            return 1
        mark = self.at - 1
        if self.text[mark - 1] == " " and _is_word(self.word(mark)):  # a label such as "xeno"
            self.at = start
            return 1
        self.skip_spaces()
        times = self.number()
        return self.refuse("a whole number to multiply by is needed") if times is None else times

    def label(self) -> str:
        words: list[str] = []
        while self.text[self.at :].strip():
            apart = self.text[self.at] == " " or self.text[self.at - 1] == ")"
            self.skip_spaces()
            word = self.word(self.at)
            if words and not _is_word(word):
                self.refuse(f"only words can follow “{words[-1]}”")
            if not (apart and _is_word(word)):
                self.refuse("+ or − is needed between terms" if word[0].isdecimal() else "this is not dice")
            words.append(word)
            self.at += len(word)
        return " ".join(words)

    def word(self, at: int) -> str:
        return self.typed[at : at + len(self.text[at:].split()[0])]

    def number(self) -> int | None:
        start = self.at
        while self.text[self.at : self.at + 1].isdecimal():
            self.at += 1
        return int(self.text[start : self.at]) if self.at > start else None

    def take(self, mark: str, *, spaced: bool = False) -> bool:
        start = self.at
        if spaced:
            self.skip_spaces()
        found = self.text.startswith(mark, self.at)
        self.at = self.at + len(mark) if found else start
        return found

    def skip_spaces(self) -> None:
        while self.text.startswith(" ", self.at):
            self.at += 1

    def refuse(self, cause: str, at: int | None = None) -> NoReturn:
        at = self.at if at is None else at
        rest = self.typed[at:].strip()
        place = f"At “{rest[:12]}” (character {at + 1})" if rest else "At the end"
        raise Refusal(f"{place}: {cause}.")
