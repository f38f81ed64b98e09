from gomoku_tui.storage.settings import SettingsFile
from tests.ui.player import DOWN, ESCAPE, LEFT, RIGHT


async def test_settings_apply_at_once_and_are_kept(start, home):
    async with start(None) as player:
        await player.click("Settings")
        await player.send(f"{RIGHT}{DOWN}{LEFT}{DOWN}{DOWN}{RIGHT}", ESCAPE)
        assert "双人对战" in player.text
        assert "╭" not in player.text
        assert player.app.theme == "paper"
    saved = SettingsFile(home / "settings.toml").current
    assert (saved.theme, saved.language, saved.ascii) == ("paper", "zh", True)
