"""The export formats: a whole table or one character as JSON, and the story as Markdown."""

from tableside.files.characters import character_file, read_character, write_character
from tableside.files.format import (
    FILE_LIMIT,
    UPLOAD_LIMIT,
    CharacterFile,
    FileLine,
    FileNote,
    SafetyFile,
    TableFile,
)
from tableside.files.markdown import story_markdown
from tableside.files.reading import read_table
from tableside.files.writing import table_file, write_table

__all__ = [
    "FILE_LIMIT",
    "UPLOAD_LIMIT",
    "CharacterFile",
    "FileLine",
    "FileNote",
    "SafetyFile",
    "TableFile",
    "character_file",
    "read_character",
    "read_table",
    "story_markdown",
    "table_file",
    "write_character",
    "write_table",
]
