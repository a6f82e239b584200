"""The vectors that a model has made. Deleting or damaging them changes no result."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from zlib import crc32

from skoscope.storage.user_cache import user_folder

_TABLE = "CREATE TABLE IF NOT EXISTS vectors (digest BLOB UNIQUE, vector BLOB, checksum INTEGER)"
_DIGESTS_AT_ONCE = 900
_SECONDS_TO_WAIT = 10
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


class EmbeddingStore:
    """One SQLite file to a model, in the user's cache folder. It holds no text, only digests."""

    def __init__(self, model: str) -> None:
        self._name = f"{_digest(model).hex()}.sqlite"

    def read(self, texts: Sequence[str]) -> dict[str, bytes]:
        """Those that are there, and whole."""
        wanted = {_digest(text): text for text in texts}
        digests, found = sorted(wanted), {}
        with suppress(OSError, sqlite3.Error, UnicodeDecodeError), self._opened() as connection:
            for start in range(0, len(digests), _DIGESTS_AT_ONCE):
                part = digests[start : start + _DIGESTS_AT_ONCE]
                query = f"SELECT * FROM vectors WHERE digest IN ({','.join('?' * len(part))})"
                for digest, vector, checksum in connection.execute(query, part):
                    whole = digest in wanted and isinstance(vector, bytes)
                    if whole and checksum == crc32(digest + vector):
                        found[wanted[digest]] = vector
        return found

    def write(self, vectors: Mapping[str, bytes]) -> None:
        """Keep them if the disk allows it."""
        digested = zip(map(_digest, vectors), vectors.values(), strict=True)
        rows = [(digest, vector, crc32(digest + vector)) for digest, vector in digested]
        with suppress(OSError, sqlite3.Error, UnicodeDecodeError), self._opened() as connection:
            connection.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)
            connection.commit()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """A damaged file is removed, so that the next write begins a new one."""
        if not (folder := user_folder()):
            raise OSError("There is no cache folder.")
        path = folder / "embeddings" / self._name
        path.parent.mkdir(exist_ok=True)
        try:
            with closing(sqlite3.connect(path, _SECONDS_TO_WAIT)) as connection:
                connection.execute(_TABLE)
                yield connection
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorname", _DAMAGE[0]).startswith(_DAMAGE):
                path.unlink(missing_ok=True)
            raise


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
