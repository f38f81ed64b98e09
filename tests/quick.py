"""The pytest plugin of `make test`. `make check` runs without it, and so runs everything."""

import pytest
from hypothesis import settings
from textual._compositor import Compositor
from textual._context import active_app

_PROPERTY_EXAMPLES = 15


def pytest_configure():
    settings.register_profile("quick", settings(), max_examples=_PROPERTY_EXAMPLES)
    settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem():
    """A test with `sample` marks is `exhaustive` in each case that fits none of them."""
    cases = yield
    if isinstance(cases, list) and cases and cases[0].get_closest_marker("sample"):
        others = [case for case in cases if not _is_in_sample(case)]
        assert len(others) < len(cases), f"The sample of {cases[0].originalname} is empty."
        for case in others:
            case.add_marker("exhaustive")
    return cases


@pytest.hookimpl(trylast=True)  # After syrupy has seen them, or it calls their snapshots unused.
def pytest_collection_modifyitems(config, items):
    left_out = [item for item in items if item.get_closest_marker("exhaustive")]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if not item.get_closest_marker("exhaustive")]


@pytest.fixture(autouse=True)
def only_frames_that_are_read(request, monkeypatch):
    """A headless app draws when a test reads its screen. The mark `every_frame` keeps the rest."""
    render_update = Compositor.render_update

    def render_if_read(compositor, full=False, **options):
        if full or not active_app.get().is_headless:
            return render_update(compositor, full, **options)
        return None

    if not request.node.get_closest_marker("every_frame"):
        monkeypatch.setattr(Compositor, "render_update", render_if_read)


def _is_in_sample(case):
    return any(
        all(case.callspec.params[name] in values for name, values in mark.kwargs.items())
        for mark in case.iter_markers("sample")
    )
