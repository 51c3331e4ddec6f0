"""The export format: a whole table as one JSON file, and its story as Markdown."""

from tableside.files.format import FILE_LIMIT, FileLine, FileNote, SafetyFile, TableFile
from tableside.files.markdown import story_markdown
from tableside.files.reading import read_table
from tableside.files.writing import table_file, write_table

__all__ = [
    "FILE_LIMIT",
    "FileLine",
    "FileNote",
    "SafetyFile",
    "TableFile",
    "read_table",
    "story_markdown",
    "table_file",
    "write_table",
]
