import threading

import pytest
from sklearn.datasets import _openml

from tests.data.sources.openml_stand_in import ADDRESSES, NO_HOST, OpenmlStandIn
from twinplane.data.sources import openml_client


@pytest.fixture(autouse=True)
def no_live_openml(monkeypatch):
    for name, address in (NO_HOST | dict.fromkeys(ADDRESSES, "no-service:{}")).items():
        monkeypatch.setattr(_openml, name, address, raising=False)


@pytest.fixture
def openml(monkeypatch, no_live_openml):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(openml_client, "PAUSES_SECONDS", (0, 0))
    with OpenmlStandIn() as server:
        for name, address in server.addresses().items():
            monkeypatch.setattr(_openml, name, address)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()
