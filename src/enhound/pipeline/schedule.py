"""Which of a round's tasks may start, and on how many threads."""

import heapq
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from enhound import steps
from enhound.pipeline.tasks import File, Task

GB = 1 << 30
# By a step's `resources`: about twice the most that was measured on a mammalian genome.
MEMORY = {"planning": GB, "low": GB, "medium": 1.5 * GB, "high": 2.5 * GB}


class Grant(NamedTuple):
    task: Task
    threads: int


class Dependencies:
    def __init__(self, tasks: list[Task]):
        self._tasks = tasks
        self._readers: dict[File, list[int]] = defaultdict(list)
        self._awaited: list[int] = []
        made = {product for task in tasks for product in task.products}
        for place, task in enumerate(tasks):
            awaited = made.intersection(task.inputs)
            self._awaited.append(len(awaited))
            for product in awaited:
                self._readers[product].append(place)
        self._free = deque(place for place, count in enumerate(self._awaited) if not count)

    def released(self) -> Iterator[tuple[int, Task]]:
        """The tasks that wait for nothing any more, each once, with its place in the plan."""
        while self._free:
            place = self._free.popleft()
            yield place, self._tasks[place]

    def made(self, task: Task) -> None:
        for product in task.products:
            for place in self._readers[product]:
                self._awaited[place] -= 1
                if not self._awaited[place]:
                    self._free.append(place)


class Schedule:
    """Ready tasks start in the plan's order, and share the free cores by their inputs' size."""

    def __init__(self, cores: int, memory: float):
        self._free_cores, self._free_memory = cores, memory
        self.ready: list[tuple[int, int, Task]] = []  # each after its place and size
        self._ready_size = self.running = 0

    def add(self, place: int, size: int, task: Task) -> None:
        heapq.heappush(self.ready, (place, size + 1, task))
        self._ready_size += size + 1

    def take(self, *, alone: bool = False) -> Grant | None:
        """The next task, if there is room for it. One that needs more than there is runs alone."""
        if not (self.ready and self._free_cores):
            return None
        _, size, task = self.ready[0]
        fitting = int(self._free_memory // _memory_of(task))
        if self.running and fitting < 1:
            return None
        share = 1 if alone else max(size / self._ready_size, 1 / max(fitting, 1))
        threads = max(round(share * self._free_cores), 1) if _takes_threads(task) else 1
        heapq.heappop(self.ready)
        self._ready_size -= size
        self.running += 1
        self._free_cores -= threads
        self._free_memory -= _memory_of(task)
        return Grant(task, threads)

    def release(self, grant: Grant) -> None:
        self.running -= 1
        self._free_cores += grant.threads
        self._free_memory += _memory_of(grant.task)


def _memory_of(task: Task) -> float:
    return MEMORY[steps.load(task.step).declared.resources]


def _takes_threads(task: Task) -> bool:
    return any(each.name == "threads" for each in steps.load(task.step).parameters)
