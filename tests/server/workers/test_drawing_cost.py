"""A screen that does not change is not drawn."""

import asyncio

import pytest

from gomoku_tui.ui.textual_internals import CroppingCompositor


@pytest.fixture
def renders(monkeypatch):
    """The region of each widget that is rendered, in any app."""
    regions = []
    get_renders = CroppingCompositor._get_renders

    def record(compositor, crop=None):
        for region, shown, lines in get_renders(compositor, crop):
            regions.append(shown)
            yield region, shown, lines

    monkeypatch.setattr(CroppingCompositor, "_get_renders", record)
    return regions


async def until_drawn(renders):
    """Textual draws on real time, 60 times a second."""
    count = None
    while count != len(renders):
        count = len(renders)
        await asyncio.sleep(0.15)


@pytest.mark.parametrize(("command", "text"), [("", "Lobby"), ("watch {code}", "1. h8")])
async def test_moves_elsewhere_draw_nothing(local_server, local_workers, renders, command, text):
    ann, _bob = local_server.pair()
    ann.place("h8")
    cy = local_server.bot("cy")
    dee = local_server.bot("dee")
    cy.ask("create", terms={}, listed=True)
    dee.ask("join", code=cy.table["code"])
    visitor = local_workers.visit("eve", command.format(code=ann.table["code"]))
    await visitor.shown(text)
    await local_workers.advance(2000)
    await until_drawn(renders)
    assert renders
    renders.clear()
    assert cy.place("h8") == dee.place("i9") == "ok"
    await local_workers.advance(5000)
    await until_drawn(renders)
    assert renders == []


async def test_a_clocks_tick_renders_one_line(local_server, local_workers, renders):
    ann, _bob = local_server.pair(clock_ms=60_000)
    ann.place("h8")
    watcher = local_workers.visit("eve", f"watch {ann.table['code']}")
    await watcher.shown("1. h8")
    await until_drawn(renders)
    renders.clear()
    await local_workers.advance(1000)
    await watcher.shown("0:59")
    assert {region.height for region in renders} == {1}
