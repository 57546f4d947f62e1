import os
import signal
import threading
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


@pytest.fixture
def expect_ctrl_c_to_stop():
    """Runs `work`, while another thread sends Ctrl-C as soon as `once()` is true."""

    def expect(work, once):
        def interrupt():
            while not once():
                pass
            signal.raise_signal(signal.SIGINT)

        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            threading.Thread(target=interrupt, daemon=True).start()
            with pytest.raises(KeyboardInterrupt):
                work()
        finally:
            signal.signal(signal.SIGINT, before)

    return expect
