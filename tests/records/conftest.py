import pytest

import playout


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "games.pdn").write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(playout.read_games(tmp_path / "games.pdn", **options))

    return read


@pytest.fixture
def written(tmp_path):
    def written(*records):
        playout.write_games(tmp_path / "out.pdn", records)
        return (tmp_path / "out.pdn").read_text(encoding="utf-8")

    return written
