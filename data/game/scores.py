"""Scores words for familiarity on the Zipf scale: log10 of uses per thousand million words."""

from math import log10

from .labels import Labels
from .sources import Sources

RUDE = 0.0
OTHER_SPELLING = 0.5
LOWEST = 1.0
NEARLY_FAMILIAR = 2.9
FAMILIAR = 3.0

SPOKEN_WORDS = 51e6
WRITTEN_WORDS = 5.4e11
SPOKEN_WEIGHT = 0.6


def zipf(count: float, total: float) -> float:
    return log10(count / total * 1e9)


def frequency(word: str, sources: Sources) -> float:
    spoken = zipf(sources.spoken.get(word, 0) + 0.5, SPOKEN_WORDS)
    if word in sources.written:
        written = zipf(sources.written[word], WRITTEN_WORDS)
    else:
        # SymSpell's list lacks rare words, but also many American spellings, such as colors.
        written = max(LOWEST, spoken - 0.5)
    return SPOKEN_WEIGHT * spoken + (1 - SPOKEN_WEIGHT) * written


def own_score(word: str, sources: Sources, labels: Labels) -> float:
    """A word's score before its base form is taken into account."""
    score = frequency(word, sources)
    level = sources.levels[word]
    # The counts ignore case, so they credit a word with the uses of any name spelt like it.
    # SCOWL lists names apart, and its level shows how common the word itself is.
    maybe_name = word in sources.capitalised and level > 10
    if maybe_name:
        score = min(score, 4.0 if level <= 20 else 3.3)
    if word in labels.familiar:
        return max(score, FAMILIAR)
    if word in labels.unfamiliar or len(word) == 1:
        return min(score, 2.5)
    if level > 50:
        score = min(score, 2.5)
    elif maybe_name and level > 20:
        score = min(score, NEARLY_FAMILIAR)
    # The counts miss some of the plain words that every small dictionary has.
    return max(score, 2.5 if level <= 20 else 2.0 if level <= 35 else LOWEST)


def inherited(word: str, base_score: float, sources: Sources) -> float:
    """The least that an inflection scores. One in real use is familiar if its base is."""
    in_use = sources.spoken.get(word, 0) >= 2 or sources.written.get(word, 0) >= 100_000
    if base_score >= FAMILIAR and in_use and sources.levels[word] <= 50:
        return FAMILIAR
    return min(base_score - 0.5, 2.5)


def score_all(
    words: list[str], bases: dict[str, set[str]], sources: Sources, labels: Labels
) -> dict[str, float]:
    own = {
        word: RUDE if word in labels.rude else round(own_score(word, sources, labels), 2)
        for word in words
        if word not in labels.banned
    }
    scores = dict(own)
    for word in (own.keys() & bases.keys()) - labels.rude - labels.unfamiliar:
        base_score = max(own.get(base, RUDE) for base in bases[word])
        scores[word] = round(max(own[word], inherited(word, base_score, sources)), 2)
    return scores


def added_score(word: str, is_everyday: bool, sources: Sources, labels: Labels) -> float:
    """For a word that en.txt lacks. The older counts lack many of them too."""
    if word in labels.rude:
        return RUDE
    if not is_everyday:
        return OTHER_SPELLING
    score = max(sources.modern.get(word, LOWEST), LOWEST)
    if word in labels.familiar:
        return max(score, FAMILIAR)
    return min(score, 2.5) if word in labels.unfamiliar else score
