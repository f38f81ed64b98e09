"""The real worker processes of a real `gomoku serve`."""

import os
import signal
import sys
from pathlib import Path

import pytest

from tests.helpers import until
from tools.pty_session import PtySession
from tools.server_process import ServerProcess

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def test_a_killed_worker_is_replaced_and_its_visitor_stays(home):
    with (
        ServerProcess(home, "--workers", "1") as server,
        PtySession([*server.ssh("ann", "-t"), "new"], home) as ann,
    ):
        ann.wait_for("Waiting for an opponent")
        [worker] = server.children
        server_niceness = os.getpriority(os.PRIO_PROCESS, server.process.pid)
        assert os.getpriority(os.PRIO_PROCESS, worker) == min(19, server_niceness + 5)
        os.kill(worker, signal.SIGKILL)
        ann.wait_until(lambda: ann.output.count(b"Waiting for an opponent") > 1)
        [replacement] = server.children
        assert replacement != worker
        assert "A worker ended" in server.log
        assert "Traceback" not in server.log


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
@pytest.mark.sample(ending=[signal.SIGKILL])
async def test_no_worker_outlives_the_server_even_if_it_is_stopped(home, ending):
    with (
        ServerProcess(home, "--workers", "2") as server,
        PtySession(server.ssh("ann", "-t"), home) as ann,
    ):
        ann.wait_for("Lobby")
        workers = server.children
        assert len(workers) == 2
        os.kill(workers[0], signal.SIGSTOP)
        server.process.send_signal(ending)
        await until(lambda: not any(map(is_running, workers)))
