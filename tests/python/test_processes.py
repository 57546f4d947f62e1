"""Threads, forks, exits and memory. What could hang or abort runs in a process of its own."""

import subprocess
import sys
import threading
from textwrap import dedent

import numpy as np
import pytest
import warfield as wf

PRELUDE = """
import os, resource, sys, threading, time
import numpy as np
import warfield as wf

def terrain_of(side):
    return wf.Terrain(np.random.default_rng(1).integers(1, 9, (side, side)), wf.Device("cpu", threads=2))

def memory():
    '''The bytes that are mapped, and those that are resident.'''
    with open("/proc/self/statm") as file:
        return [int(pages) * resource.getpagesize() for pages in file.read().split()[:2]]
"""


def output_of(code: str) -> str:
    words = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", PRELUDE + dedent(code)]
    done = subprocess.run(words, capture_output=True, text=True, timeout=300, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.mark.parametrize(
    "work",
    [
        "finder.find((0, 0), (99, 99))",
        "finder.find_many([(0, 0)] * 300, [(20, 20)] * 300)",
        "service.request((0, 0), (99, 99)); service.finish()",
        "flow.solve(costs, [(0, 0)])",
        "wf.Battle(scenario).run(5)",
        "wf.InfluenceMap(terrain).add_falloff(9, lambda cells: time.sleep(0) or 0)",
    ],
)
def test_python_ends_while_daemon_threads_work(work: str) -> None:
    printed = output_of(f"""
        terrain = terrain_of(100)
        costs = wf.CostMap(terrain)
        finder, service, flow = wf.PathFinder(costs.snapshot()), wf.PathService(costs.snapshot()), wf.FlowField(terrain)
        scenario = wf.skirmish(terrain.read(), 20)
        started = threading.Barrier(3)

        def work():
            {work}

        def loop():
            work()
            started.wait()
            while True:
                work()

        class SlowToEnd:
            '''Gives the threads time to want the GIL while Python ends.'''
            def __del__(self, sleep=time.sleep):
                sleep(0.1)

        sys.modules["slow_to_end"] = SlowToEnd()
        for _ in range(2):
            threading.Thread(target=loop, daemon=True).start()
        started.wait()
        time.sleep(0.02)
        print("ending")
    """)
    assert printed == "ending"


def test_a_falloff_curve_that_uses_its_own_device_is_an_error() -> None:
    printed = output_of("""
        terrain, other = wf.Terrain([[1, 1]]), wf.Terrain([[1]])
        layer = wf.InfluenceMap(terrain)
        try:
            layer.add_falloff(1, lambda cells: terrain.read()[0, 0])
        except RuntimeError as error:
            print(error)
        layer.spread((0, 0), 8, 1, falloff=layer.add_falloff(1, lambda cells: other.read()[0, 0] / 2))
        print(layer.read())
    """)
    assert printed.startswith("a falloff curve must not use its layer's device")
    assert printed.endswith("[[4 4]]")


def test_a_forked_child_can_leave_a_service_but_not_use_it() -> None:
    printed = output_of("""
        snapshot = wf.CostMap(terrain_of(300)).snapshot()
        service = wf.PathService(snapshot, threads=2)
        for _ in range(20):
            service.request((0, 0), (299, 299))
        if os.fork() == 0:
            uses = service.tick, service.finish, lambda: service.request((0, 0), (1, 1)), lambda: service.cancel(1)
            for use in uses:
                try:
                    use()
                except ValueError as error:
                    print("forked" in str(error))
            own = wf.PathService(snapshot)
            own.request((0, 0), (1, 1))
            print(own.finish()[0].path.status)
            sys.exit(3)
        print(os.waitstatus_to_exitcode(os.wait()[1]), len(service.finish()))
    """)
    assert printed.split() == ["True"] * 4 + ["found", "3", "20"]


def test_a_failed_search_names_its_ticket() -> None:
    printed = output_of("""
        ground = np.ones((5000, 5000), np.uint16)
        ground[::7, ::7] = 2
        ground[9, 9] = ground[60, :-1] = wf.WALL
        service = wf.PathService(wf.CostMap(wf.Terrain(ground, wf.Device("cpu"))).snapshot())
        service.request((9, 9), (0, 0))  # It starts the thread, but needs no working memory.
        service.finish()
        limits = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (memory()[0] + 2**20, limits[1]))
        service.request((0, 50), (0, 70))  # The way round the wall needs memory for most of the map.
        try:
            service.finish()
        except MemoryError as error:
            print(type(error) is wf.SearchError, error.ticket, error)
        resource.setrlimit(resource.RLIMIT_AS, limits)
        service.request((0, 0), (50, 50))
        print([(result.ticket, result.path.status) for result in service.finish()])
    """)
    failure, afterwards = printed.splitlines()
    assert failure.startswith("True 2 the search for ticket 2 failed: ")
    assert afterwards == "[(3, 'found')]"


@pytest.mark.parametrize("make", ["wf.Terrain(ground, device)", "wf.Battle(scenario, device).run()"])
def test_memory_stays_flat_with_a_new_device_for_each_object(make: str) -> None:
    printed = output_of(f"""
        ground = np.ones((8, 8), np.uint16)
        scenario = wf.skirmish(ground, 2)
        for count in range(21_000):
            if count == 1000:
                before = memory()[1]
            device = wf.Device("cpu", threads=2)
            {make}
        print((memory()[1] - before) // 20_000)
    """)
    assert int(printed) < 200


def test_objects_made_without_a_device_run_side_by_side() -> None:
    """A save into a pipe keeps its device busy until the pipe is read."""
    printed = output_of("""
        scenario = wf.skirmish(np.random.default_rng(1).integers(1, 60000, (400, 400)), 2)
        busy, other = wf.Battle(scenario), wf.Battle(scenario)
        reading, writing = os.pipe()
        threading.Thread(target=busy.save, args=[f"/dev/fd/{writing}"], daemon=True).start()
        os.read(reading, 1)
        other.run(3)
        print(other.tick)
    """)
    assert printed == "3"


def test_threads_take_turns_on_one_device() -> None:
    terrain = wf.Terrain(wf.generate_map(90, 90).clip(1))
    costs = wf.CostMap(terrain)
    distances = {}

    def solve(x: int) -> None:
        flow = wf.FlowField(terrain)
        for _ in range(20):
            flow.solve(costs, (x, 0))
        distances[x] = flow.distances()[89, 89]

    threads = [threading.Thread(target=solve, args=[x]) for x in (0, 40, 80)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    finder = wf.PathFinder(costs.snapshot())
    assert distances == {x: finder.find((89, 89), (x, 0)).cost for x in (0, 40, 80)}


def test_a_device_tells_why_it_is_the_cpu() -> None:
    assert wf.Device("cpu").fallback_reason == ""
    with pytest.raises(RuntimeError) as refusal:
        wf.Device("cuda", gpu=999)
    fallback = wf.Terrain(np.ones((1, 1)), wf.Device(gpu=999)).device
    assert (fallback.backend, fallback.fallback_reason) == ("cpu", str(refusal.value))
