"""The guard round `ray.init`, with a mock Ray, and a loopback server in the place of a metadata server."""

import http.server
import json
import os
import subprocess
import sys
import threading

import pytest

# As in the real one, a process that `init` starts makes the request, and the loopback setting is read on import.
MOCK_RAY = """
import contextlib, json, os, subprocess, sys
loopback_only = os.environ.get("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER") == "0"

def init(address):
    ask = "import sys, urllib.request; urllib.request.urlopen(sys.argv[1], timeout=10)"
    subprocess.run([sys.executable, "-c", ask, os.environ["MOCK_METADATA_URL"]], capture_output=True)
    print(json.dumps({"address": address, "loopback_only": loopback_only}))
    return contextlib.nullcontext()
"""
GUARDED = "from pylon_gym._ray import connect_to_ray\nwith connect_to_ray({address!r}): pass"


@pytest.fixture
def metadata_server():
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://localhost:{server.server_port}/latest", requests
        server.shutdown()


@pytest.fixture
def run_with_mock_ray(tmp_path, metadata_server):
    (tmp_path / "ray.py").write_text(MOCK_RAY)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
    # A cloud machine's own `no_proxy` often names its metadata server.
    own = {"MOCK_METADATA_URL": metadata_server[0], "no_proxy": "localhost", "RAY_TMPDIR": str(tmp_path / "temp")}
    return lambda code, **variables: json.loads(
        subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=inherited | own | variables)
    )


def test_a_ray_that_it_starts_asks_no_metadata_server(run_with_mock_ray, metadata_server):
    assert run_with_mock_ray(GUARDED.format(address=None)) == {"address": None, "loopback_only": True}
    assert metadata_server[1] == []
    run_with_mock_ray("import ray; ray.init(None)")
    assert metadata_server[1] == ["/latest"]


def test_only_a_new_ray_is_kept_on_loopback(run_with_mock_ray, tmp_path):
    def is_on_loopback(address, **variables):
        return run_with_mock_ray(GUARDED.format(address=address), **variables)["loopback_only"]

    assert not is_on_loopback("auto")
    assert not is_on_loopback(None, RAY_ADDRESS="auto")
    (tmp_path / "temp/ray").mkdir(parents=True)
    (tmp_path / "temp/ray/ray_current_cluster").touch()
    assert not is_on_loopback(None)
    assert is_on_loopback("local")
