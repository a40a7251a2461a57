"""Which of a plan's tasks share a task of the workflow, where each costs a place in a queue."""

from collections import defaultdict

from enhound.pipeline.tasks import File, Task
from enhound.steps.order import IN_RUN

# By the name of their process: the steps from one to another, within a round.
CHAINS = {
    process: IN_RUN[IN_RUN.index(first) : IN_RUN.index(last) + 1]
    for process, first, last in (
        ("METHYLATION", "wgbs-count", "wgbs-bin"),
        ("READS", "collect-fragments", "call-peaks"),
        ("PREPARE", "prepare-sample", "profile-sample"),
        ("ANSWER", "gep-predict", "super-enhancers"),
    )
}


def shared(tasks: list[Task]) -> list[tuple[str, list[Task]]]:
    """Each group of tasks, with its process."""
    return [
        (process, group)
        for process, steps in CHAINS.items()
        for group in _groups([task for task in tasks if task.step in steps])
    ]


def _groups(tasks: list[Task]) -> list[list[Task]]:
    """A task joins those that read its files, or else those of its sample and mark.

    One that several groups read, such as a common control's, runs by itself before them.
    """
    readers: dict[File, set[tuple[str, str] | None]] = defaultdict(set)
    groups: dict[tuple[str, str] | None, list[Task]] = defaultdict(list)
    for task in reversed(tasks):
        keys = set().union(*(readers[product] for product in task.products))
        key = None if len(keys) > 1 else next(iter(keys), (task.sample, task.mark))
        groups[key].insert(0, task)
        for file in task.inputs:
            readers[file].add(key)
    return [group for key, group in groups.items() if key and len(group) > 1]
