from gomoku_tui import Position
from gomoku_tui.gomocup.request import Request
from gomoku_tui.server.workers import frames


def test_frames_arrive_whole_however_the_pipe_splits_them():
    request = Request(Position.from_stones(["h8"], ["i9"], rule="renju"), nodes=5)
    sent = [frames.Ping(), frames.Output(1, b"\0\xff"), frames.Think(1, 2, request)]
    reader = frames.FrameReader(frames.FromWorker)
    data = b"".join(map(frames.encode, sent))
    assert [frame for byte in data for frame in reader.feed(bytes([byte]))] == sent
