"""The server's part of a tap: a form post, its commit, and the new board."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.clients import TAPS_A_ROUND, Tablet, floor_server, signed_in
from benchmarks.figures import Row, compared, kilobytes, ratio
from benchmarks.versions import THIS_CHECKOUT, Version


def tap_figures(versions: list[Version], folder: Path, quick: bool) -> Iterator[Row]:
    times: dict[str, list[float]] = {version.name: [] for version in versions}
    late_times, floor_times = [], []
    with ExitStack() as stack:
        floor = stack.enter_context(floor_server(folder))
        tablets = {}
        for version in versions:
            server = stack.enter_context(version.server(folder))
            client = signed_in(server.port, server.key)
            tablets[version.name] = Tablet(client, version.store_game(server, rounds_played=4))
            if version == THIS_CHECKOUT:
                late = Tablet(client, version.store_game(server, rounds_played=999))
        # They take turns, so that a busy moment on the machine slows them all alike.
        for _ in range(2 if quick else 40):
            for name, tablet in tablets.items():
                times[name] += _time_a_round(tablet)
            late_times += _time_a_round(late)
            floor_times += [floor.timed("/", {}) for _ in range(TAPS_A_ROUND)]
        sizes = {name: _largest_update(tablet) for name, tablet in tablets.items()}

    medians = {name: median(taken) for name, taken in times.items()}
    ours = medians[THIS_CHECKOUT.name]
    yield ratio("The server’s part of a tap", ours, median(floor_times), "the floor")
    if len(versions) > 1:
        yield compared("The same", medians)
    yield ratio("The same in round 1,000", median(late_times), ours, "round 5")
    yield compared("The board’s largest update in a round", sizes, kilobytes)


def _time_a_round(tablet: Tablet) -> list[float]:
    times = [tablet.timed_tap() for _ in range(TAPS_A_ROUND)]
    tablet.undo_the_round()
    return times


def _largest_update(tablet: Tablet) -> int:
    sizes = []
    for _ in range(TAPS_A_ROUND):
        tablet.timed_tap()
        sizes.append(len(tablet.reply.encode()))
    return max(sizes)
