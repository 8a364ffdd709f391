import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """No test here sees the user's own tables."""
    folder = tmp_path / "cache"
    monkeypatch.setenv("PLAYOUT_CACHE", str(folder))
    return folder
