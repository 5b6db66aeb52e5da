"""Connects to Ray, without letting a Ray that starts here ask cloud providers' metadata servers where it runs."""

import contextlib
import os
from collections.abc import Iterator
from typing import Any

# Ray asks even with usage stats off. A proxy without a host makes plain HTTP requests fail before they connect.
# `no_proxy` is replaced, since on cloud machines it often lists the metadata server.
_NO_REQUESTS = {"RAY_USAGE_STATS_ENABLED": "0", "http_proxy": "http://", "no_proxy": "127.0.0.1"}


@contextlib.contextmanager
def connect_to_ray(address: str | None) -> Iterator[Any]:
    """Yields the `ray` module. The variables stay set, and every process that Ray starts inherits them."""
    os.environ.update(_NO_REQUESTS)
    if _starts_new_ray(address):
        # It keeps Ray on loopback, and is read on import.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
    import ray

    with ray.init(address):
        yield ray


def _starts_new_ray(address: str | None) -> bool:
    """Without an address, Ray joins the cluster that `ray start` last noted in its temporary folder, if any."""
    if chosen := address or os.environ.get("RAY_ADDRESS"):
        return chosen == "local"
    temporary = os.environ.get("RAY_TMPDIR") or os.environ.get("TMPDIR") or "/tmp"
    return not os.path.exists(os.path.join(temporary, "ray", "ray_current_cluster"))
