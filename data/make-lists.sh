#!/bin/sh
# Writes the built-in word lists from Debian's `scowl` package (2020.12.07).
# Their fingerprints are a promise: other words belong under another name.
set -eu
export LC_ALL=C
cd "$(dirname "$0")"

up_to_level() {
    for file in /usr/share/dict/scowl/english-words.* /usr/share/dict/scowl/american-words.*; do
        if [ "${file##*.}" -le "$1" ]; then cat "$file"; fi
    done | grep -ax '[a-z][a-z]*' | sort -u
}

up_to_level 70 >en.txt
up_to_level 35 >en-common.txt
cp /usr/share/doc/scowl/copyright SCOWL-COPYRIGHT
