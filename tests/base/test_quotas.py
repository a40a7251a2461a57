import math

import pytest

from enhound.base import quotas, threads

GB = 1 << 30


def machine(root, groups, **files):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    files |= {"proc/self/cgroup": groups, "proc/meminfo": f"MemAvailable:  {16 << 20} kB\nX: 1"}
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(f"{text}\n")
    return quotas.cpu_quota(root), quotas.available_memory(root) / GB


def test_a_job_has_the_least_quota_of_the_groups_above_it(tmp_path):
    files = {"job/cpu.max": "250000 100000", "job/step/cpu.max": "max 100000"}
    files |= {"job/memory.max": 8 * GB, "job/step/memory.max": "max", "other/memory.max": GB}
    assert machine(tmp_path, "0::/job/step", **files) == (2.5, 8)


def test_a_container_finds_its_quota_at_the_top_under_version_1(tmp_path):
    files = {"cpu/cpu.cfs_quota_us": 50000, "cpu/cpu.cfs_period_us": 100000}
    files |= {"memory/memory.limit_in_bytes": 2 * GB}
    assert machine(tmp_path, "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a", **files) == (0.5, 2)


def test_without_a_quota_the_free_memory_counts(tmp_path):
    files = {"cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100000}
    files |= {"memory/memory.limit_in_bytes": 2**63 - 4096}
    assert machine(tmp_path, "4:memory:/\n2:cpu:/", **files) == (math.inf, 16)
    assert quotas.cpu_quota(tmp_path / "no such system") == math.inf


@pytest.mark.parametrize(("quota", "cores"), [(0.5, 1), (2.5, 3), (64, 8), (math.inf, 8)])
def test_cores_follow_both_affinity_and_quota(monkeypatch, quota, cores):
    monkeypatch.setattr(threads, "cpu_quota", lambda: quota)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(8)), raising=False)
    assert threads.available_cores() == cores
