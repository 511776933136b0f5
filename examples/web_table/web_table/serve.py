"""The ``web-table`` command."""

import sqlite3
from pathlib import Path

import click
from waitress.server import create_server

from web_table.app import create_app
from web_table.store import Store


@click.command()
@click.option(
    "--database",
    type=click.Path(dir_okay=False, path_type=Path),
    default="web-table.sqlite3",
    show_default=True,
)
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
def main(database: Path, port: int) -> None:
    """Host Kota Bunga and Bella Blümchen on this computer."""
    try:
        server = create_server(create_app(Store(database)), host="127.0.0.1", port=port)
    except sqlite3.Error as error:
        raise click.ClickException(f"can't use {database}: {error}") from error
    except OSError as error:
        raise click.ClickException(f"can't listen on port {port}: {error.strerror}") from error
    click.echo(f"Open http://127.0.0.1:{port}/ and press Ctrl-C to stop.")
    server.run()
