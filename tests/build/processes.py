"""Watching the processes that a test starts."""

import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress

import psutil


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if result := condition():
                return result
        time.sleep(0.005)
    raise TimeoutError


def running_in(folder):
    return [p for p in psutil.process_iter(["cwd"]) if p.info["cwd"] == str(folder)]


def fetch(url):
    with urllib.request.urlopen(url, timeout=60) as response:
        return response.read().decode()


@contextmanager
def serving(command, folder, log, seconds=300, **options):
    """Runs a `serve` command on a free port, and yields its process and address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with (
        log.open("w") as output,
        subprocess.Popen(
            [*command, "--dev-addr", address], cwd=folder, stdout=output, stderr=output, **options
        ) as process,
    ):
        try:
            wait_until(lambda: process.poll() is not None or fetch(f"http://{address}/"), seconds)
            assert process.poll() is None, log.read_text()
            yield process, f"http://{address}/"
        finally:
            process.terminate()
