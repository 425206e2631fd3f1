"""Tap to paint for a whole domino, with the CPU slowed 4×: uv run bench/taps.py"""

from statistics import median

from harness import phone, ready, served_site, summary
from tapping import open_fight, timed

ROUNDS = 15
SIZES = {
    "20 members": {"members": 20},
    "200 members": {"members": 200},
    "1,000 members": {"members": 1000},
    "20 members, log of 5,000": {"members": 20, "log": 5000},
    "50 groups of 20": {"members": 20, "groups": 50},
}


def main() -> None:
    with served_site() as server, phone() as page:
        ready(page.goto(server.url) and page)
        page.get_by_text("Ready for offline use").wait_for(timeout=120_000)
        base = 0.0
        for name, size in SIZES.items():
            open_fight(page, **size)
            times: dict[str, list[tuple[float, float]]] = {}
            for _ in range(ROUNDS):
                for label in ("Attack", "15", "7", "3", "Undo"):
                    button = page.locator(f"button:text-is('{label}'), button[aria-label='{label}']")
                    times.setdefault(label, []).append(timed(button))
                    page.wait_for_timeout(800 if label == "3" else 60)
            whole, script = zip(*times.pop("3"), strict=True)
            base = base or median(whole)
            others = ", ".join(f"{label} {median(t for t, _ in taps):.0f}" for label, taps in times.items())
            print(f"{name}: domino {summary(whole)}, {median(whole) / base:.2f}× the first;", end=" ")
            print(f"script {median(script):.0f} ms; other taps: {others}")


if __name__ == "__main__":
    main()
