import logging
import threading
from concurrent.futures import ThreadPoolExecutor

from enhound.base import aliases
from enhound.base.messages import messages_kept, warnings_among
from enhound.base.threads import ordered_map

log = logging.getLogger("enhound.test")


def test_calls_in_two_threads_keep_their_own_warnings_and_names():
    together = threading.Barrier(2, timeout=30)

    def call(name):
        with aliases.using({"file": name}), messages_kept() as messages:
            together.wait()
            list(ordered_map(lambda number: log.warning("file %s", number), [1, 2], threads=2))
            together.wait()
        return sorted(warnings_among(messages))

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(call, "ab")) == [["a 1", "a 2"], ["b 1", "b 2"]]
