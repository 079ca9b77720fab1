import os

import pytest

from assetgen.library.execute.capacity import default_workers

GIB = 1 << 30
V2 = {"proc/self/cgroup": "0::/pod/app"}
V1 = {"proc/self/cgroup": "4:memory:/docker/a1\n2:cpu,cpuacct:/docker/a1"}
GROUPS = "sys/fs/cgroup"


@pytest.mark.parametrize(
    ("files", "workers"),
    [
        ({}, 12),
        ({"proc/meminfo": f"MemTotal: 99 kB\nMemAvailable: {5 << 20} kB"}, 5),
        ({"proc/meminfo": "MemAvailable: 1000 kB"}, 1),
        (V2 | {f"{GROUPS}/pod/app/cpu.max": "max 100000", f"{GROUPS}/memory.max": "max"}, 12),
        (V2 | {f"{GROUPS}/pod/cpu.max": "250000 100000"}, 3),
        (V2 | {f"{GROUPS}/memory.max": 8 * GIB, f"{GROUPS}/memory.stat": f"anon {GIB}"}, 7),
        (V1 | {f"{GROUPS}/cpu/cpu.cfs_quota_us": -1, f"{GROUPS}/cpu/cpu.cfs_period_us": 10}, 12),
        (V1 | {f"{GROUPS}/cpu/cpu.cfs_quota_us": 40, f"{GROUPS}/cpu/cpu.cfs_period_us": 10}, 4),
        (V1 | {f"{GROUPS}/memory/docker/a1/memory.limit_in_bytes": 2 * GIB}, 2),
    ],
)
def test_the_tightest_limit_counts(tmp_path, monkeypatch, files, workers):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(12), raising=False)
    monkeypatch.setattr(os, "sysconf", lambda _: 1 << 20, raising=False)
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert default_workers(tmp_path) == workers
