"""The warm process that workers descend from.

    fork server → a supervisor for each submission → a worker for each task

The fork server never sees a submission, so none can find another in inherited memory.
"""

import gc
import os
import signal
import socket
import sys

from pacgrade.runtime.isolation.supervisor import Supervisor
from pacgrade.runtime.worker.preloading import preload
from pacgrade.runtime.worker.recursion import lift_c_recursion_limit


def main() -> None:
    descriptor, mode, *packages = sys.argv[1:]
    control = socket.socket(fileno=int(descriptor))
    confinement = None
    if mode == "confined":
        from pacgrade.runtime.isolation.confinement import Confinement

        confinement = Confinement(packages)
    lift_c_recursion_limit()  # once, rather than in every worker
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # supervisors need no reaping
    while True:
        names, descriptors, _, _ = socket.recv_fds(control, 4096, 1)
        if not descriptors:
            os._exit(0)
        control.sendall(b"+")
        preload(names.decode().split())
        gc.freeze()  # or a worker's collections would copy every inherited page
        if not os.fork():
            control.close()
            Supervisor(descriptors[0], confinement).run()
        os.close(descriptors[0])
