"""Kernels that start as copies of one process, the template, which has loaded everything.

A copy is ready at once, and shares most of its memory with the others.
"""

import multiprocessing
import os
import signal
import tempfile
import threading
from typing import Any

from jupyter_client.provisioning import LocalProvisioner
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager

_TEMPLATE = "mcsim.classroom.demo.template"
# A socket's path has at most 107 bytes, and Jupyter adds up to 65 to the temporary folder's.
_LONGEST_FOLDER = 40


def leave_room_for_sockets() -> None:
    """Keep this process's temporary files in /tmp if the usual folder has too long a path."""
    if len(os.fsencode(tempfile.gettempdir())) > _LONGEST_FOLDER:
        tempfile.tempdir = "/tmp"


def start_template() -> None:
    """Start the template, and wait until it can be copied."""
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # Silences a debugger that is never used.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([_TEMPLATE])
    trial = context.Process()
    trial.start()
    trial.join()


class ForkedKernel(ServerKernelManager):
    """Jupyter's manager of one kernel, told to start it by copying."""

    def __init__(self, **options: Any) -> None:
        # Sockets in files, since kernels that start together can pick the same port.
        super().__init__(**options, transport="ipc")
        self.provisioner = _Forker(parent=self, kernel_spec=self.kernel_spec)


class _Forker(LocalProvisioner):
    async def launch_kernel(self, cmd: list[str], **options: Any) -> Any:
        arguments = cmd[cmd.index("-f") :]
        self.process = _Copy(arguments, options["env"], options["cwd"])  # type: ignore[assignment]
        return self.connection_info


class _Copy:
    """A copy of the template that runs a kernel, with the methods of `subprocess.Popen`."""

    stdin = stdout = stderr = None

    def __init__(self, *arguments: Any) -> None:
        context = multiprocessing.get_context("forkserver")
        self._process = context.Process(target=_run_kernel, args=arguments)
        self._process.start()

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self) -> int | None:
        self._process.join()
        return self.poll()

    def send_signal(self, number: int) -> None:
        if self._process.pid and self.poll() is None:
            os.kill(self._process.pid, number)

    def kill(self) -> None:
        self._process.kill()

    def terminate(self) -> None:
        self._process.terminate()


def _run_kernel(arguments: list[str], environment: dict[str, str], folder: str) -> None:
    from ipykernel.kernelapp import IPKernelApp

    os.setsid()  # Ctrl-C is for the server, which then ends its kernels.
    os.chdir(folder)
    os.environ.update(environment)
    threading.Thread(target=_end_with_server, daemon=True).start()
    # The template imported ipywidgets before there was a kernel for it to join.
    IPKernelApp.launch_instance([*arguments, "--ext=ipywidgets"], parent_handle=os.getppid())


def _end_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os.kill(os.getpid(), signal.SIGKILL)
