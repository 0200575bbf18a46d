"""How often assess's 95% intervals cover, and its findings are false. See docs/assess.md."""

from concurrent.futures import ProcessPoolExecutor

from tests.assess.simulations import (
    BEYOND_THE_METHOD,
    LEAST_COVERAGE,
    MOST_FALSE_FINDINGS,
    WORLDS,
    simulate,
)

SAMPLES = 1000


def row(world):
    coverage, false, withheld = simulate(world, SAMPLES)
    least, most = min(coverage, key=coverage.get), max(false, key=false.get)
    holds = coverage[least] >= LEAST_COVERAGE and false[most] <= MOST_FALSE_FINDINGS
    macro = f"{coverage['macro_f1']:.1%}" if "macro_f1" in coverage else "none"
    macro += f" ({withheld:.0%} withheld)" if withheld >= 0.005 else ""
    cells = [f"{coverage['accuracy']:.1%}", macro, f"{coverage[least]:.1%}, {least}"]
    return holds, f"| {world.name} | {' | '.join(cells)} | {false[most]:.1%} |"


if __name__ == "__main__":
    print("| World | Accuracy | Macro F1 | Lowest coverage | Most false findings |")
    print("|---|---|---|---|---|")
    worlds, failed = WORLDS + BEYOND_THE_METHOD, []
    with ProcessPoolExecutor() as pool:
        for world, (holds, text) in zip(worlds, pool.map(row, worlds), strict=True):
            print(text, flush=True)
            failed += [world.name] * (world in WORLDS and not holds)
    if failed:
        raise SystemExit(f"Outside the targets: {failed}")
