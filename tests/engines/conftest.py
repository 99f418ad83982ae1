import pytest
from runners import Godot3, Three


@pytest.fixture(params=[Three, Godot3], ids=["three", "godot3"])
def engine(request, mipwright):
    return request.param(mipwright)
