"""The caller's own words: which are listed, and how they were spelt."""

import unicodedata
from functools import cached_property
from typing import Any

from ._errors import UnlistedWordWarning, warn

# The fields of answers that hold words.
_WORDS = {"words", "new_words", "parents", "isolated_words", "busiest_words", "suggestions"}
_WORD = {"word", "begin_word", "end_word"}


def _normal(word: str) -> str:
    """The form in which the server compares words and sends them back."""
    return unicodedata.normalize("NFC", word.strip().lower())


class OwnWords:
    """The words of one call as the caller wrote them. `listed` is empty for a `dictionary`."""

    def __init__(self, listed: list[str], ends: list[str], keeps_spelling: bool) -> None:
        self._listed, self._ends, self._keeps_spelling = listed, ends, keeps_spelling
        self._has_warned = False

    @cached_property
    def _normal_forms(self) -> dict[str, str]:
        """Maps each normal form to the first entry that has it."""
        return {_normal(word): word for word in reversed(self._listed)}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        # A dictionary may keep case, so a word that the caller lists just as it came is left alone.
        as_listed = {word: word for word in self._listed}
        return {_normal(end): end for end in self._ends} | self._normal_forms | as_listed

    def warn_if_ends_merge(self) -> None:
        ends = set(self._ends)
        if len(ends) == 2 and len(set(map(_normal, ends))) == 1 and ends <= set(self._listed):
            warn(UserWarning("letter case does not count, so the two ends are one word"))

    @property
    def may_warn(self) -> bool:
        return bool(self._listed) and not self._has_warned

    def warn_if_unlisted(self, begins: list[str]) -> None:
        if not self.may_warn or len(begins) == 1 and begins[0] in self._listed:
            return
        for begin in begins:
            if begin.strip() and _normal(begin) not in self._normal_forms:
                self._has_warned = True
                cause = f"the begin word {begin!r:.40} is not in the list"
                warn(UnlistedWordWarning(f"{cause}, so its ladders start outside it"))
                return

    def respell(self, message: Any) -> None:
        """Gives an answer's words the caller's spelling, in place, if `spelling` was set."""
        if not self._keeps_spelling:
            return
        for field, value in message.ListFields():
            if field.message_type:
                for inner in value if field.is_repeated else [value]:
                    self.respell(inner)
            elif field.name in _WORDS:
                value[:] = [self._spellings.get(word, word) for word in value]
            elif field.name in _WORD:
                setattr(message, field.name, self._spellings.get(value, value))
