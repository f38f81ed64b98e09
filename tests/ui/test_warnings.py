from gomoku_tui.ui.warnings import SHOWN_SECONDS, Warnings


def test_a_warning_that_was_read_is_cleared_but_stays_recent_for_a_while(fake_time):
    warnings = Warnings(fake_time)
    assert (warnings.add("Press again"), warnings.add("Press again")) == (True, False)
    assert not warnings.clear_if_read()
    fake_time.advance(4000)
    assert warnings.clear_if_read()
    assert warnings.is_recent("Press again")
    fake_time.advance(SHOWN_SECONDS * 1000)
    assert not warnings.is_recent("Press again")
    assert warnings.add("Press again")
