import logging
import multiprocessing
import os
import signal
import threading

import pytest

from enhound.base import workers
from enhound.base.errors import InputError, WorkerLost


def act(item, threads):
    logging.getLogger("enhound.test").warning("on %s", item)
    if item == "bad":
        raise InputError("it is bad.", "file", 3)
    if item == "large":
        os.kill(os.getpid(), signal.SIGKILL)
    return item, threads, os.getpid()


@pytest.fixture
def eager(monkeypatch):
    monkeypatch.setattr(workers, "WORTH_STARTING", 0)


def test_little_work_stays_in_this_process():
    assert workers.spread_map(act, "abc", 2, "") == [(item, 2, os.getpid()) for item in "abc"]


def test_results_and_messages_keep_their_order(eager, caplog):
    items, threads, processes = zip(*workers.spread_map(act, "abcdef", 2, ""), strict=True)
    assert "".join(items) == "abcdef" and threads == (2, 1, 1, 1, 1, 1)
    assert len(set(processes)) == 3 and caplog.messages == [f"on {item}" for item in items]


def test_an_error_comes_after_its_messages(eager, caplog):
    with pytest.raises(InputError, match="file line 3: it is bad"):
        workers.spread_map(act, ["a", "bad", "c"], 2, "")
    assert caplog.messages == ["on a", "on bad"]


def test_a_killed_worker_is_named_by_its_work(eager):
    with pytest.raises(WorkerLost, match="counting was killed, most likely for lack of memory"):
        workers.spread_map(act, ["a", "large"], 2, "counting")


def die_while_replying():
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGKILL)).start()
    return bytes(1 << 22)  # more than a pipe holds


def test_a_worker_killed_within_its_reply_is_missed():
    with workers.Workers() as pool:
        pool.submit("key", "counting", die_while_replying)
        (process,) = multiprocessing.active_children()
        process.join()
        key, reply = pool.next_reply()
    assert key == "key" and "counting was killed" in str(reply.error)
