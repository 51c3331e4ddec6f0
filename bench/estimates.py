"""Checks the estimate that guards `odds` against the clock, at the edge of what it accepts."""

import tableside
from bench.timing import duration, timed

# Each is grown, by its N, to the largest that is accepted.
FAMILIES = [
    "Nd6", "Nd100", "dN", "3dN", "dN+dN", "Nd6+Nd8", "Nd20-Nd12", "dN*dN", "Nd6*Nd6", "dN/d6",
    "ceil(dN/dN)", "Nd6r1", "2dNrr1", "Nd10>=8", "Nd6kh3", "Nd6dl1", "Nd100kh10", "4dNkh3",
    "2dNkh1", "Nd20dl2dh2", "Nd6kh5cs>=4", "Nd6dl1r1", "Nd6dl1!", "Nd6!", "dN!", "Nd10!cs>=8",
    "Nd10!>=8", "Nd6!!kh3", "2dN!!kh1", "Nd6!kh3", "3dN!kh2", "Nd6!dl1", "2dN!>=5kh1",
    "4dNkh3r1kh2", "Nd6kh4!kh2", "2d6!!cs>=N", "Nd10bump", "2dNbump", "Nd20bump-Nd12bump",
    "dN!-dN!", "Nd6!-Nd8!", "d6!+Nd6", "d6!+dN", "Nd6!*d6!", "Nd10bump/2", "d6bump+0>=N",
    "max(d6!,N)", "min(d6!,N)", "max(dN,dN)", "median(Nd6,Nd6,Nd6)", "median(dN!,dN!,dN!)",
    "max(Nd10bump,Nd8bump)+d4bump", "max(dN!,d6!)+max(dN!,d6!)", "max(dN!,d6!)-dN!",
    "max(d6!,d8!)+dN", "d8!-max(Nd6!-d4!,3)", "median(dN!,dN,dN)",
]  # fmt: skip


def is_accepted(text: str) -> bool:
    try:
        return bool(tableside.odds(text))
    except tableside.DiceError:
        return False


def largest(family: str) -> str:
    def text(size: int) -> str:
        return family.replace("N", str(size))

    size = next(size for size in range(6, 0, -1) if is_accepted(text(size)))
    while size < 10**6 and is_accepted(text(bigger := min(10**6, size + size // 12 + 1))):
        size = bigger
    return text(size)


def main() -> None:
    print(f"\n{'Largest accepted odds':<44}{'estimate':>12}{'taken':>12}")
    times = []
    for text in map(largest, FAMILIES):
        odds = tableside.odds(text)
        times.append(timed(odds.to_json))
        print(f"{text:<44}{duration(odds.seconds):>12}{duration(times[-1]):>12}", flush=True)
    print(f"The longest took {duration(max(times))} (limit about 2 s)")


if __name__ == "__main__":
    main()
