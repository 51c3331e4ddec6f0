"""What TOML picks up when it is pasted from a chat or a word processor."""

_PASTED = {
    "“": "Use straight quotes.",
    "\xa0": "Retype its non-breaking spaces as plain ones.",
    "```": "Remove the lines of backticks.",
}


def pasting_advice(text: str) -> str:
    return "".join(f" {fix}" for mark, fix in _PASTED.items() if mark in text)
