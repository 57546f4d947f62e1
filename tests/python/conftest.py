import os
from pathlib import Path

import pytest
import warfield as wf


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def built():
    return Path(os.environ["WARFIELD_BUILT"])


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    try:
        return wf.Device(request.param)
    except RuntimeError as error:
        pytest.skip(str(error))
