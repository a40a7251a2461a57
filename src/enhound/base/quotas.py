"""What the machine, and a container or a scheduler's job on it, let this process use."""

import contextlib
import math
import os
from collections.abc import Iterator
from pathlib import Path


def cpu_quota(root: Path = Path("/")) -> float:
    """In cores; infinite if there is none."""
    pairs = [
        *_settings(root, "", "cpu.max"),
        *_settings(root, "cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"),
    ]
    quotas = (int(quota) / int(period) for quota, period in pairs if quota.isdecimal())
    return min(quotas, default=math.inf)


def available_memory(root: Path = Path("/")) -> int:
    """In bytes: what other programs leave free, or the quota if that is less."""
    free = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with contextlib.suppress(OSError, IndexError):
        free = 1024 * int((root / "proc/meminfo").read_text().split("MemAvailable:")[1].split()[0])
    limits = [
        *_settings(root, "", "memory.max"),
        *_settings(root, "", "memory.high"),
        *_settings(root, "memory", "memory.limit_in_bytes"),
    ]
    return min([free, *(int(limit) for (limit,) in limits if limit.isdecimal())])


def _settings(root: Path, controller: str, *files: str) -> Iterator[list[str]]:
    """The words of these files, in our control group and in each above it that has them.

    Version 2 of control groups names no controller. A container sees its own group as the top.
    """
    memberships = []
    with contextlib.suppress(OSError):
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    for _, controllers, group in (line.split(":", 2) for line in memberships):
        if controller in controllers.split(","):
            own = Path(group.lstrip("/"))
            for folder in (root / "sys/fs/cgroup" / controller / up for up in (own, *own.parents)):
                with contextlib.suppress(OSError):
                    yield [word for name in files for word in (folder / name).read_text().split()]
