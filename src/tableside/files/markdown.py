"""The story, for reading."""

import re

from tableside.files.format import FileLine, TableFile

_MARKUP = re.compile(r"[\\`*_~\[\]<>&|#]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


def _text(text: str) -> str:
    """Users' text stays text, whatever reads the Markdown."""
    lines = (_MARKUP.sub(r"\\\g<0>", line.strip()) for line in text.splitlines())
    return "\\\n".join(filter(None, lines))


def _paragraph(line: FileLine) -> str:
    if line.kind == "heading":
        return f"## {_text(' '.join(line.text.split()))}"
    speaker = f"**{_text(line.speaker)}** " if line.speaker else ""
    faces = " · ".join(" ".join(str(die.face) for die in row) for row in line.dice)
    notes = [*([faces] if faces else []), *(["private"] if line.audience else [])]
    return f"{speaker}{_text(line.text)}" + (f" *({'; '.join(notes)})*" if notes else "")


def story_markdown(file: TableFile) -> str:
    """What happened in the end: undone lines are left out."""
    kept = (line for line in file.lines if not line.undone and line.kind != "undo")
    return "\n\n".join([f"# {_text(file.name)}", *map(_paragraph, kept)]) + "\n"
