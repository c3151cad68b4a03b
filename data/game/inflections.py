"""Finds the words of which a word is a plural, a verb form, a comparative or a superlative."""

import re
from collections import defaultdict

from .sources import Sources

# One syllable that ends in one vowel and one consonant: hop gives hopped, never hoped.
MUST_DOUBLE = re.compile(r"(qu|[^aeiou])*[aeiou][^aeiouwxy]")
CONSONANT_Y = re.compile(r".*[^aeiou]y")


def with_s(base: str) -> list[str]:
    if CONSONANT_Y.fullmatch(base):
        return [base[:-1] + "ies", base + "s"]
    if base.endswith(("s", "x", "z", "sh")):
        return [base + "es"]
    if base.endswith(("o", "ch")):
        return [base + "es", base + "s"]
    return [base + "s"]


def with_suffix(base: str, suffix: str) -> list[str]:
    """The possible spellings with -ed, -ing, -er or -est."""
    if base.endswith("e"):
        if suffix == "ing" and base.endswith(("ee", "oe", "ye")):
            return [base + suffix]
        return [base[:-1] + suffix]
    if CONSONANT_Y.fullmatch(base) and suffix != "ing":
        return [base[:-1] + "i" + suffix, base + suffix]
    doubled = base + base[-1] + suffix
    return [doubled] if MUST_DOUBLE.fullmatch(base) else [doubled, base + suffix]


def find_bases(words: list[str], sources: Sources) -> dict[str, set[str]]:
    """Maps each inflected word to its bases, by spelling and WordNet's parts of speech."""
    known = set(words)
    nouns, verbs, adjectives = (sources.lemmas[part] for part in ("noun", "verb", "adj"))
    bases: defaultdict[str, set[str]] = defaultdict(set)
    for base in words:
        forms: list[str] = []
        if base in nouns and len(base) > 2 or base in verbs:
            forms += with_s(base)
        if base in nouns and base.endswith("man"):
            forms.append(base[:-2] + "en")
        if base in verbs:
            forms += with_suffix(base, "ed") + with_suffix(base, "ing")
        if base in adjectives and known.intersection(with_suffix(base, "est")):
            forms += with_suffix(base, "er") + with_suffix(base, "est")
        for form in known.intersection(forms):
            bases[form].add(base)
    for form in words:
        for base in (sources.irregular.get(form, set()) & known) - {form}:
            bases[form].add(base)
    return dict(bases)


def guess_inflected(words: list[str], sources: Sources) -> set[str]:
    """Words that WordNet lacks and that are spelt like an inflection, such as apps and texted."""
    unlisted = set(words).difference(*sources.lemmas.values())
    return unlisted.intersection(
        form
        for base in words
        if len(base) > 2
        for form in with_s(base) + with_suffix(base, "ed") + with_suffix(base, "ing")
    )
