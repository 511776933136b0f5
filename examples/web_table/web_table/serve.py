"""The ``web-table`` command."""

import sqlite3
from functools import partial
from ipaddress import ip_address
from pathlib import Path

import click
import ifaddr
from waitress.server import create_server

from web_table.app import create_app
from web_table.store import Store


def address_for(host: str) -> str:
    """The host for links: ``host``, or for 0.0.0.0 this computer's address on the local network."""
    if host != "0.0.0.0":
        return f"[{host}]" if ":" in host else host
    addresses = []
    for adapter in ifaddr.get_adapters():
        # An IPv4 address is text here, and an IPv6 address is a tuple.
        addresses += [ip_address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)]
    usable = [ip for ip in addresses if not ip.is_loopback and not ip.is_link_local]
    # Take the highest: home networks are nearly always 192.168, and containers and VPNs are lower.
    return str(max(usable, key=lambda ip: (ip.is_private, int(ip)), default="127.0.0.1"))


@click.command()
@click.option(
    "--database",
    type=click.Path(dir_okay=False, path_type=Path),
    default="web-table.sqlite3",
    show_default=True,
)
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option(
    "--host",
    help="Let other devices join: 0.0.0.0, or one address or name of this computer. "
    "Without it, only this computer can.",
)
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    default=1.2,
    show_default=True,
    help="Seconds for each step of a bot.",
)
def main(database: Path, port: int, host: str | None, pace: float) -> None:
    """Host Kota Bunga and Bella Blümchen on this computer."""
    try:
        store = Store(database)
    except (sqlite3.Error, OSError, ValueError) as error:
        raise click.ClickException(f"can't use {database}: {error}") from error
    try:
        app = create_app(store, partial(address_for, host) if host else None, pace)
        server = create_server(app, host=host or "127.0.0.1", port=port, threads=12)
    except (OSError, ValueError) as error:
        where = f"{host}, port {port}" if host else f"port {port}"
        raise click.ClickException(f"can't listen on {where}: {error}") from error
    click.echo(f"Open http://{address_for(host or '127.0.0.1')}:{port}/ and press Ctrl-C to stop.")
    server.run()
