"""The core's notes and errors in the command line's words: each code's remedy, as a flag or a command."""

import shlex

from fivefold.notes import Note
from fivefold.sentences import SENTENCES


def worded(text: str) -> str:
    note = Note.of(text)
    parts = [str(note)]
    if note.code in SENTENCES:
        parts.append(SENTENCES[note.code].cli.format(**note.values))
    if note.code == "unknown_word":
        if close := note.values["close"]:
            parts.append(f"Did you mean {' or '.join(close)}?")
        parts.append(f"If the game takes it, run: fivefold words add {note.values['word'].lower()}")
    if rebuild := note.values.get("rebuild"):
        flags = [word for name, value in rebuild.items() for word in (f"--{name}", value) if word is not True]
        parts.append(f"To build it again, run:\n  fivefold optimal build {shlex.join(flags)}")
    if "fix" in note.values:
        parts.append(f"Did you mean {note.values['fix']} ?")
    return " ".join(filter(None, parts))
