"""The process that `tests.support.forks` asks for its forks."""

import gc
import json
import os
import runpy
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module


def main(socket_number, *modules):
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # it ends with the tests
    gc.disable()
    for name in modules:
        import_module(name)
    gc.freeze()
    gc.enable()
    line, streams = fork_when_asked(socket.socket(fileno=int(socket_number)))
    with line:
        arguments, env, cwd = json.loads(line.recv(2**20))
        if pid := os.fork():
            watch(pid, line, streams)
    become_casino(arguments, env, cwd, streams)


def fork_when_asked(tests):
    """Returns only in a child."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that none is left as a zombie
    with tests:
        tests.send(b".")
        while files := socket.recv_fds(tests, 1, 4)[1]:
            if not os.fork():
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                return socket.socket(fileno=files[0]), files[1:]
            for each in files:
                os.close(each)
    sys.exit()


def watch(pid, line, streams):
    """Only a parent can learn how a process ended, so each casino has one to report it."""
    for each in (0, 1, 2, *streams):
        os.close(each)
    with suppress(OSError):
        line.send(b"%d" % pid)
        line.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    os._exit(0)


def become_casino(arguments, env, cwd, streams):
    for number, each in enumerate(streams):
        os.dup2(each, number)
        os.close(each)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.environ.update(env)
    os.chdir(cwd)
    sys.path.insert(0, cwd)
    sys.argv[1:] = arguments
    runpy.run_module("casino", run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
