"""Aids that are the table's and no book's: clocks, random tables and saved rolls."""
