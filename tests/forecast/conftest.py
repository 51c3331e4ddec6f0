import pytest

from tableside.forecast.workers import Workers


@pytest.fixture(scope="package")
def workers():
    workers = Workers(1)
    yield workers
    workers.close(wait=True)
