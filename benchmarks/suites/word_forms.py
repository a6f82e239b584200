"""In every language that has a dictionary: the words that labels miss, or match by mistake."""

from collections.abc import Iterator

from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from benchmarks.harness import Bench, Row
from benchmarks.word_forms import audit
from skoscope.indexing.dictionaries import dictionary

LABELS = 300


def run(bench: Bench) -> Iterator[Row]:
    audits = {code: audit(code, dictionary(code), LABELS) for code in sorted(SUPPORTED_LANGUAGES)}
    for name in audits["fi"]:
        trials = {code: each[name] for code, each in audits.items() if name in each}
        shares = {code: 100 * len(t.faults) / t.count for code, t in trials.items() if t.count}
        count = sum(trial.count for trial in trials.values())
        faults = sum(len(trial.faults) for trial in trials.values())
        yield Row(
            f"{name}, of {count:,} in {len(shares)} languages", 100 * faults / count, unit="%"
        )
        for code in sorted(shares, key=shares.__getitem__, reverse=True)[:3]:
            examples = ", ".join(f"{label} – {text}" for label, text in trials[code].faults[:2])
            if examples:
                yield Row(f"{name} in `{code}`: {examples}", shares[code], unit="%")
