import pytest
from driver import Editor


@pytest.fixture
def editor(mipwright, folder):
    return lambda *arguments: Editor(mipwright.path, folder, *arguments)
