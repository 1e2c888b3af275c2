"""The least that any tap could cost: Flask on waitress commits one row and renders 5 KB."""

import socket
import sys
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from flask import Flask
from waitress.server import create_server

from companion.server.connections import WAITRESS
from companion.storage.database import open_database
from companion.storage.models import GameRow, MoveRow, db


def main(folder: Path) -> None:
    app = Flask(__name__)
    open_database(app, folder)
    with app.app_context():
        db.session.merge(GameRow(id=1, code="FLOOR0", started=datetime.now(UTC), setup=""))
        db.session.query(MoveRow).delete()
        db.session.commit()
    page = app.jinja_env.from_string("{% for n in range(100) %}<p>{{ text }}</p>{% endfor %}")
    seqs = count(1)

    @app.post("/")
    def tap() -> str:
        db.session.add(MoveRow(game_id=1, seq=next(seqs), at=datetime.now(UTC), move="{}"))
        db.session.commit()
        return page.render(text="x" * 44)

    listener = socket.create_server(("127.0.0.1", 0))
    server = create_server(app, sockets=[listener], **WAITRESS)
    print(listener.getsockname()[1], flush=True)
    server.run()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
