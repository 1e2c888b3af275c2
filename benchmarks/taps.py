"""The server's part of a tap: a form post, its commit, and the new board."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

from benchmarks.clients import (
    TAPS_A_ROUND,
    Tablet,
    floor_server,
    open_phones,
    signed_in,
    wait_for_update,
)
from benchmarks.figures import Row, compared, kilobytes, ratio
from benchmarks.laptop import PHONES
from benchmarks.versions import THIS_CHECKOUT, Version

_SECONDS_BETWEEN_TAPS = 0.1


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
    deliveries = {each.name: _delivery(each, folder / "room", quick) for each in versions}
    yield compared(f"A tap reaches the last of {PHONES} phones, p95", deliveries)


def _delivery(version: Version, folder: Path, quick: bool) -> float:
    folder.mkdir(exist_ok=True)
    times = []
    with version.server(folder) as server, ExitStack() as stack:
        code = version.store_game(server, rounds_played=4)
        client = signed_in(server.port, server.key)
        tablet, streams = Tablet(client, code), open_phones(client, code, PHONES, stack)
        for _ in range((1 if quick else 8) * TAPS_A_ROUND):
            sleep(_SECONDS_BETWEEN_TAPS)
            began = perf_counter()
            tablet.timed_tap()
            for stream in streams:
                wait_for_update(stream)
            times.append(perf_counter() - began)
    return quantiles(times, n=20)[-1]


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
