"""How many cores there are to play on, by the files that containers and machines show."""

import subprocess

import pytest

from arena.play import cores
from arena.play.quota import quotas
from support.commands import words
from support.load import quota_of
from tests.bots.host import write_files
from tests.check.checking import write_bot
from tests.harness import records

V1 = "33 25 0:29 {} /sys/fs/cgroup/cpu,cpuacct rw,nosuid shared:9 - cgroup cgroup rw,cpu,cpuacct\n"
CPUSET = "34 25 0:30 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
V2 = "30 24 0:26 / /sys/fs/cgroup rw,nosuid - cgroup2 cgroup2 rw,nsdelegate\n"


def version_1(folder, quota):
    return {
        f"cpu,cpuacct/{folder}cpu.cfs_quota_us": f"{quota}\n",
        f"cpu,cpuacct/{folder}cpu.cfs_period_us": "100000\n",
        f"cpu,cpuacct/{folder}cpu.stat": "nr_periods 9\nnr_throttled 2\nthrottled_time 7000\n",
    }


def version_2(folder, quota):
    stat = "usage_usec 99\nnr_throttled 2\nthrottled_usec 7\n"
    return {f"{folder}cpu.max": f"{quota} 100000\n", f"{folder}cpu.stat": stat}


MACHINES = {
    "no quota": (V2, "0::/user.slice", version_2("user.slice/", "max"), []),
    "a container": (V2, "0::/", version_2("", 50000), [0.5]),
    "a slice above a service": (
        V2,
        "0::/a.slice/b.service",
        version_2("a.slice/", 150000) | version_2("a.slice/b.service/", "max"),
        [1.5],
    ),
    "version 1, nested": (
        CPUSET + V1.format("/"),
        "5:cpuset:/\n4:cpu,cpuacct:/pod/box\n0::/",
        version_1("", -1) | version_1("pod/", 200000) | version_1("pod/box/", 50000),
        [0.5, 2],
    ),
    "version 1, in Docker": (
        V1.format("/docker/abc"),
        "4:cpu,cpuacct:/docker/abc",
        version_1("", 250000),
        [2.5],
    ),
}


@pytest.mark.parametrize("machine", MACHINES)
def test_the_quotas_of_a_group_and_of_all_above_it(tmp_path, machine):
    mounts, groups, files, expected = MACHINES[machine]
    write_files(tmp_path / "proc/self", {"mountinfo": mounts, "cgroup": f"{groups}\n"})
    write_files(tmp_path / "sys/fs/cgroup", files)
    found = [(quota.cores, quota.period, quota.throttled()) for quota in quotas(tmp_path)]
    assert found == [(share, 10**8, 7000) for share in expected]


@pytest.fixture
def four_cores_of_two_threads(tmp_path, monkeypatch):
    siblings = {f"cpu{n}/topology/thread_siblings_list": f"{n % 4},{n % 4 + 4}\n" for n in range(8)}
    monkeypatch.setattr(cores, "_TOPOLOGY", write_files(tmp_path, siblings))
    monkeypatch.setattr(cores, "usable_cores", lambda: list(range(8)))
    monkeypatch.setattr(cores, "quotas", tuple)


def test_two_hyper_threads_are_one_core(four_cores_of_two_threads):
    def shares(workers):
        return [cores.share_of_cores(worker, workers) for worker in range(workers)]

    assert cores.core_count() == 4
    assert shares(4) == [(0, 4), (1, 5), (2, 6), (3, 7)]
    assert shares(2) == [(0, 4, 1, 5), (2, 6, 3, 7)]
    assert shares(6) == [(0,), (1,), (2,), (3,), (4,), (5,)]


@pytest.mark.parametrize(("quota", "count"), [(50000, 1), (250000, 2), (1600000, 4)])
def test_workers_stay_within_the_quota(
    four_cores_of_two_threads, tmp_path, monkeypatch, quota, count
):
    write_files(tmp_path / "proc/self", {"mountinfo": V2, "cgroup": "0::/\n"})
    write_files(tmp_path / "sys/fs/cgroup", version_2("", quota))
    monkeypatch.setattr(cores, "quotas", lambda: quotas(tmp_path))
    assert cores.core_count() == count


@pytest.mark.slow
@pytest.mark.parametrize(("seconds", "reason"), [(0.06, "resigned"), (0.15, "timeout")])
def test_under_a_real_quota_a_bot_is_judged_by_the_time_that_it_got(tmp_path, seconds, reason):
    act = f"""
        end = time.thread_time() + {seconds}
        while time.thread_time() < end: pass
        return turn.random_action() if len(turn.history) < 6 else "forfeit"
    """
    line = "run --game ambush --rounds 2 --time 0.1s/move --bot random --bot"
    with quota_of(0.5) as inside:
        if not inside:
            pytest.skip("no control group can be made here")
        command = [*inside, *words(line, write_bot(tmp_path, act))]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert [r["forfeits"][0]["reason"] for r in records(tmp_path / "results")] == [reason] * 4
