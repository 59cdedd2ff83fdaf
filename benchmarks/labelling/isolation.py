import os
import socket
import subprocess
import sys


def isolate() -> None:
    """Starts this command again with no network but loopback, since Label Studio calls out by itself."""
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        os.execvp("unshare", ["unshare", "--net", "--map-root-user", sys.executable, *sys.orig_argv[1:]])
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.1", 0))
            probe.listen()
            socket.create_connection(probe.getsockname()).close()
        except OSError:
            subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
