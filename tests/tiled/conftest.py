import pytest


@pytest.fixture(params=["map.tmx", "map.tmj"])
def file(request, tmp_path):
    """Where to write a map, once for each of Tiled's two formats."""
    return tmp_path / request.param
