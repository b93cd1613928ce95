"""Find the processes of `casino serve --workers`, and reach a chosen one."""

from contextlib import suppress

import psutil

from tests.support.server import wait_until


def workers_of(casino):
    """Those that are listening."""
    children = psutil.Process(casino.process.pid).children()
    return [each for each in children if any(c.status == "LISTEN" for c in _connections(each))]


def worker_at(casino, client_port):
    """The one that holds the connection from this port."""

    def holders():
        ends = (casino.port, client_port)
        return [
            worker
            for worker in workers_of(casino)
            if any(c.raddr and (c.laddr.port, c.raddr.port) == ends for c in _connections(worker))
        ]

    return wait_until(holders)[0]


def socket_on(casino, worker, guest, slug):
    """Linux chooses the worker, so this tries until it gets the right one."""
    for _attempt in range(40):
        socket = guest.at_table(slug)
        if worker_at(casino, socket.connection.local_address[1]) == worker:
            return socket
        socket.connection.close()
    raise AssertionError("no connection went to that worker")


def pin(casino, worker, visitor):
    """Leave the visitor with an open connection to this worker, for their next request."""
    for _attempt in range(40):
        stream = visitor.get("/healthz").extensions["network_stream"]
        if worker_at(casino, stream.get_extra_info("client_addr")[1]) == worker:
            return visitor
        visitor.http.get("/healthz", headers={"Connection": "close"})
    raise AssertionError("no connection went to that worker")


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def _connections(process):
    with suppress(psutil.NoSuchProcess):
        return process.net_connections("tcp4")
    return []
