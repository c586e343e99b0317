from tests.models.conftest import one_thread, short_collections  # noqa: F401
