import pytest

from motefx.engine.render import RendererError, open_renderer


@pytest.fixture(scope="module")
def gl():
    try:
        renderer = open_renderer("gl")
    except RendererError as error:
        pytest.skip(str(error))
    with renderer:
        yield renderer


@pytest.fixture
def software():
    with open_renderer("software") as renderer:
        yield renderer


@pytest.fixture(params=["gl", "software"])
def renderer(request):
    return request.getfixturevalue(request.param)
