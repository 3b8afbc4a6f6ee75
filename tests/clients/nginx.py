"""A real nginx in front of a referee, on loopback."""

import socket
from contextlib import contextmanager

from tests.clients.kits import require
from tests.harness import ended_afterwards, wait_for

_CONFIGURATION = """\
daemon off;
master_process off;
pid pid;
events {{}}
http {{
  access_log off;
  client_body_temp_path body;
  proxy_temp_path proxy;
  fastcgi_temp_path fastcgi;
  uwsgi_temp_path uwsgi;
  scgi_temp_path scgi;
  server {{
    listen {address} http2;
    {settings}
    location / {{ grpc_pass grpc://{referee}; }}
  }}
}}
"""


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        return f"127.0.0.1:{reserved.getsockname()[1]}"


@contextmanager
def nginx(referee, settings, folder):
    """Gives the address at which it listens."""
    require("nginx")
    address, path = free_address(), folder / "nginx.conf"
    path.write_text(_CONFIGURATION.format(address=address, settings=settings, referee=referee))
    with ended_afterwards(["nginx", "-p", folder, "-c", path, "-e", "stderr"]):
        wait_for((folder / "pid").exists)
        yield address
