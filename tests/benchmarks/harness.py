"""Timing contenders, each in a forked process of its own and at its best setting."""

import multiprocessing
import resource
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

from threadpoolctl import threadpool_limits


class Case(NamedTuple):
    """One job. Each side maps a setting's name to its attempts, cheapest and roughest first."""

    ours: dict[str, list[Callable]]
    peer: dict[str, list[Callable]]
    accurate: Callable  # whether an attempt's result is good enough to count
    threads: tuple[int, ...] = (1, 2)


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    setting: str


def _peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts in kilobytes


def _child(attempt, accurate, threads, pipe):
    threadpool_limits(threads)
    before, times = _peak_megabytes(), []
    # At least three runs and half a second in all, but no new run after 10 seconds.
    while (len(times) < 3 or sum(times) < 0.5) and sum(times) < 10:
        start = time.perf_counter()
        result = attempt()
        times.append(time.perf_counter() - start)
        if len(times) == 1:
            memory = _peak_megabytes() - before
            pipe.send("finished")
            pipe.send(bool(accurate(result)))
        del result
    pipe.send((statistics.median_low(times), memory))


def _measure(attempt, accurate, threads, patience):
    """Median seconds and peak extra memory, or why there are none."""
    ours, theirs = multiprocessing.Pipe()
    arguments = attempt, accurate, threads, theirs
    child = multiprocessing.get_context("fork").Process(target=_child, args=arguments)
    child.start()
    theirs.close()
    try:
        if not ours.poll(patience):
            return "too slow"
        ours.recv()
        return ours.recv() if ours.recv() else "too rough"
    finally:
        child.kill()
        child.join()


def fastest(settings, case):
    """The best timing of one side. A setting is dropped once it cannot beat the best so far."""
    best = None
    for name, attempts in settings.items():
        attempts = list(attempts)
        for threads in case.threads:
            while attempts:
                patience = best and 1.25 * best.seconds + 0.2
                outcome = _measure(attempts[0], case.accurate, threads, patience)
                if outcome != "too rough":
                    break
                del attempts[0]
            if isinstance(outcome, tuple) and (not best or outcome[0] < best.seconds):
                best = Timing(*outcome, f"{name}, {threads} thread{'s' * (threads > 1)}")
    if best is None:
        raise SystemExit(f"no setting was accurate enough: {', '.join(settings)}")
    return best
