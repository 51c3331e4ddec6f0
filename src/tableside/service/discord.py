"""Posting a table's public news to its Discord webhook, away from the path of any move.

The story is the outbox: a webhook's record says how far into it the posts have got.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tableside.engine import Refused
from tableside.service.alarms import Alarms, Clock
from tableside.service.club import Club
from tableside.service.discord_text import Message, next_message
from tableside.service.live import LiveTable
from tableside.service.outbound import Answer, Send
from tableside.service.slow import Webhook

GATHER_SECONDS = 2  # moves that come together make one message
APART_SECONDS = 3  # a channel takes 30 webhook messages a minute
POSTING_SECONDS = 60  # how long other workers leave a post to the one that began it
LONGEST_WAIT = 3600


class Discord:
    def __init__(self, club: Club, clock: Clock, send: Send, address: Callable[[], str]) -> None:
        """`address` gives the server's public address, if it has one just now."""
        self._club, self._clock, self._send, self._address = club, clock, send, address
        self.alarms = Alarms(self._ring, clock)
        club.observers.append(self._observe)

    def _observe(self, live: LiveTable) -> None:
        if (webhook := live.slow.webhook) and not webhook.gone:
            self.alarms.set(live.info.id, max(self._clock() + GATHER_SECONDS, webhook.not_before))

    def _ring(self, table: str) -> float | None:
        with suppress(Refused):  # deleted, or damaged
            live = self._club.open(table)
            with live.lock:
                if not (news := self._news(live)):
                    return None
                if self._clock() < news[0].not_before:
                    return news[0].not_before
            with live.changing():  # another worker may have got here first
                if not (news := self._news(live)) or self._clock() < news[0].not_before:
                    return None
                webhook, message = news
                live.slow.keep(_with(webhook, not_before=self._clock() + POSTING_SECONDS))
            answer = self._send(webhook.address, message.body)
            live = self._club.open(table)
            with live.changing():
                if (kept := live.slow.webhook) and kept.address == webhook.address:
                    live.slow.keep(_after(kept, message, answer, self._clock()))
        return None  # observing that change has set the next alarm

    def _news(self, live: LiveTable) -> tuple[Webhook, Message] | None:
        if not (webhook := live.slow.webhook) or webhook.gone:
            return None
        link = (address := self._address()) and f"<{address}/t/{live.info.id}>"
        message = next_message(live, webhook, link)
        return (webhook, message) if message else None


def _with(webhook: Webhook, **changes: Any) -> Webhook:
    return webhook.model_copy(update=changes)


def _after(webhook: Webhook, message: Message, answer: Answer, now: float) -> Webhook:
    status = answer.status
    webhook = _with(webhook, not_before=now + max(APART_SECONDS, _asked_wait(answer)))
    if status == 429:
        return webhook
    if status in (401, 404):
        gone = "Discord does not know this webhook, so nothing is posted. Paste a new one."
        return _with(webhook, gone=True, trouble=gone)
    if 200 <= status < 300 or status == 400:  # a message that is refused would be refused again
        done = {"position": message.position, "awaited": message.awaited, "greeted": True}
        refused = "Discord refused the last message. A forum channel cannot take them."
        return _with(webhook, **done, failures=0, trouble=refused if status == 400 else "")
    cause = f"answered with error {status}" if status else "could not be reached"
    return _with(
        webhook,
        failures=webhook.failures + 1,
        not_before=max(webhook.not_before, now + 10 * 2 ** min(webhook.failures, 6)),
        trouble=f"Discord {cause}. Tableside will keep trying.",
    )


def _asked_wait(answer: Answer) -> float:
    """How many seconds Discord asks to be left alone for."""
    asked = [answer.headers.get("retry-after")]
    if answer.headers.get("x-ratelimit-remaining") == "0":
        asked.append(answer.headers.get("x-ratelimit-reset-after"))
    with suppress(ValueError, LookupError, TypeError):
        asked.append(json.loads(answer.body)["retry_after"])
    longest = 0.0
    for each in filter(None, asked):
        with suppress(ValueError, TypeError):
            longest = max(longest, float(each))
    return min(longest, LONGEST_WAIT)
