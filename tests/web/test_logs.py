import io
import json
import logging
import sys
import threading

from skoscope.web.monitoring import logs
from skoscope.web.monitoring.logs import log, writing_the_log


def test_each_entry_is_one_line_of_json(capsys):
    with writing_the_log():
        log("error", "job broke", job="100%s", traceback="two\nlines \ud800")
        logging.getLogger("a.library").warning("%d left", 3)
        logging.getLogger("a.library").info("nothing to tell")
    ours, theirs = map(json.loads, capsys.readouterr().err.splitlines())
    assert ours.pop("time").endswith("Z")
    assert ours == {
        "level": "error",
        "event": "job broke",
        "job": "100%s",
        "traceback": "two\nlines ?",
    }
    expected = {"level": "warning", "event": "message", "source": "a.library", "text": "3 left"}
    assert theirs.items() >= expected.items()


def test_a_stalled_reader_delays_nobody_and_gets_the_last_lines(monkeypatch):
    stalled, reading = threading.Event(), threading.Event()

    class Stalled(io.StringIO):
        def write(self, text):
            stalled.set()
            assert reading.wait(20)
            return super().write(text)

    monkeypatch.setattr(logs, "_KEPT_LINES", 10)
    monkeypatch.setattr(sys, "stderr", stream := Stalled())
    with writing_the_log():
        log("info", "started")
        assert stalled.wait(20)
        for number in range(100):
            log("info", "request", number=number)
        reading.set()
    numbers = [json.loads(line)["number"] for line in stream.getvalue().splitlines()[1:]]
    assert numbers in ([*range(90, 100)], [*range(91, 100)])  # the signal to stop takes a place
