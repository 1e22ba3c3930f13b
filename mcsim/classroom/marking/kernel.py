"""A Jupyter kernel for one student's cells, with a limit to their processor time and memory."""

import asyncio
import json
import os
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

MOST_MEMORY = 2_000_000_000
"""Bytes. An endless loop that fills a list must not starve the other kernels."""
PATIENCE = 10
"""A cell that sleeps or waits is stopped after this many times its limit of processor time."""

_TOO_LARGE = f"took more than {MOST_MEMORY / 1e9:g} GB of memory"
_GLANCE = 0.2  # Seconds between two looks at a running cell.
_STARTS = (30, 120, 600)  # The seconds that a kernel has to answer in, at each try.
_SETTINGS = {"MPLBACKEND": "agg", "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"}
_SETTINGS |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}  # Idle threads use time too.


class Kernel:
    """Runs cells through nbclient. It keeps count of the processor time that they have `spent`."""

    def __init__(self, client: NotebookClient, pid: int, log: Path) -> None:
        self._client, self._process, self._log = client, psutil.Process(pid), log
        self._lines_read, self.spent, self.alive = 0, 0.0, True

    async def run(self, code: str, seconds: float) -> str:
        """Run a cell, and return what went wrong, as in "raised KeyError: 3", or else ""."""
        cell = new_code_cell(code)
        running = asyncio.ensure_future(self._client.async_execute_cell(cell, 0))
        try:
            if (problem := await self._watch(running, seconds)) == _TOO_LARGE:
                self.alive = False
            elif problem:
                await self._client.km.interrupt_kernel()  # type: ignore[union-attr, misc]
                self.alive = not await self._watch(running, min(seconds, 2))
            if self.alive:
                running.result()
        except DeadKernelError:
            problem, self.alive = problem or "ended the kernel", False
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)
        errors = [f"raised {o.ename}: {o.evalue}" for o in cell.outputs if o.output_type == "error"]
        return problem or "".join(errors[:1])[:300]

    def verdicts(self) -> list[list[str]]:
        """What the recorder has written down since this was last called."""
        lines = self._log.read_text().split("\n")[self._lines_read : -1]
        self._lines_read += len(lines)
        return [json.loads(line) for line in lines]

    def processes(self) -> list[psutil.Process]:
        """The kernel's process, and those that it has forked."""
        with suppress(psutil.Error):
            return [self._process, *self._process.children(recursive=True)]
        return []

    async def _watch(self, running: asyncio.Future, seconds: float) -> str:
        """Wait for a cell. Returns why it must be stopped, or "" once it has ended."""
        # Glances are counted and no clock is read, so a suspended computer costs a cell nothing.
        (began, _), glances, used = self._usage(), 0, 0.0
        while not (await asyncio.wait([running], timeout=_GLANCE))[0]:
            (now, memory), glances = self._usage(), glances + 1
            before, used = used, max(used, now - began, glances * _GLANCE / PATIENCE)
            self.spent += used - before
            if memory > MOST_MEMORY:
                return _TOO_LARGE
            if used > seconds:
                return f"was still running after {seconds:g} seconds"
        return ""

    def _usage(self) -> tuple[float, int]:
        seconds, memory = 0.0, 0
        for process in self.processes():
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
                memory = max(memory, process.memory_info().rss)
        return seconds, memory


@asynccontextmanager
async def started(source: str, home: Path, hidden: list[Path]) -> AsyncIterator[Kernel]:
    """A new kernel that is confined to `home`, and records the checks of `source`'s workbook."""
    (log := home.parent / "verdicts.jsonl").write_text("")
    arguments = source, str(log), str(home), [str(path) for path in hidden]
    async with _connected(home) as client:
        kernel = Kernel(client, client.km.provisioner.pid, log)  # type: ignore[union-attr]
        record = f"get_ipython().recorder = Recorder(get_ipython(), *{arguments!r}); del Recorder"
        if problem := await kernel.run(
            f"from {__package__}.recorder import Recorder\n{record}", 600
        ):
            # No student's code has run yet, so no student should lose a mark by it.
            raise OSError(f"a kernel did not start: it {problem}")
        try:
            yield kernel
        finally:
            for process in kernel.processes()[1:]:
                with suppress(psutil.Error):
                    process.kill()


@asynccontextmanager
async def _connected(home: Path) -> AsyncIterator[NotebookClient]:
    """A kernel that answers. One that finds a port taken by another program never does."""
    environment = {**os.environ, **_SETTINGS, "IPYTHONDIR": str(home / ".ipython")}
    quiet = subprocess.DEVNULL
    for seconds in _STARTS:
        # With no folder of kernel specifications, the kernel is this very Python.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        notebook = new_notebook(cells=[new_code_cell()])
        client = NotebookClient(notebook, manager, allow_errors=True, startup_timeout=seconds)
        try:
            await client.async_start_new_kernel(
                cwd=home.parent, env=environment, stdout=quiet, stderr=quiet
            )
            try:
                await client.async_start_new_kernel_client()
            except RuntimeError:
                continue
            yield client
            return
        finally:
            if client.kc:
                client.kc.stop_channels()
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)
    raise OSError(f"a kernel did not start in {len(_STARTS)} tries")
