"""The browser is killed at random moments in play. THRONG_KILLS says how many times."""

import os
import random
import signal
import time
from contextlib import suppress

import psutil
from playwright.sync_api import Error

from tests.support.browser import PHONE, ready
from tests.support.page import button, open_example
from tests.support.shelf import open_id, stored
from throng.fight.table import Dice
from throng.fight.update import as_begun
from throng.library.examples import example
from throng.storage.saves import read_save

KILLS = int(os.environ.get("THRONG_KILLS", 3))

# Each tap is one step. Like a person, it gives the last write time to land; only the kill cuts one short.
PLAY = """() => {
  const commit = IDBTransaction.prototype.commit;
  let taps = 0;
  const tap = () => {
    const next = document.querySelector("#hand.ending")
      ? [...document.querySelectorAll("#hand button")].find((each) => each.textContent === "Restart")
      : document.querySelector("#hand [data-main]");
    console.log(`tap ${++taps}`);
    next.click();
  };
  IDBTransaction.prototype.commit = function () {
    this.addEventListener("complete", () => setTimeout(tap, 5));
    commit.call(this);
  };
  tap();
}"""


def kill(profile):
    """Only the browser that this test started, with all of its processes at once."""
    ours = [each for each in psutil.Process().children(recursive=True) if f"={profile}" in command_of(each)]
    processes = dict.fromkeys([*ours, *ours[0].children(recursive=True)])
    for each in (signal.SIGSTOP, signal.SIGKILL):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(each)


def command_of(process):
    with suppress(psutil.Error):
        return " ".join(process.cmdline())
    return ""


def test_a_killed_browser_loses_at_most_the_write_in_flight(
    browser_type, browser_type_launch_args, site_url, tmp_path
):
    chance, profile = random.Random(4), tmp_path / "profile"
    id, history, taps, short = "", (), [], 0
    for life in range(KILLS + 1):
        context = browser_type.launch_persistent_context(profile, **browser_type_launch_args, **PHONE)
        page = context.pages[0]
        if id:
            page.goto(f"{site_url}#saved={id}")
            assert not ready(page).get_by_role("alert").all_inner_texts()
        else:
            id = open_id(open_example(page, site_url, "wolf-pack"))

        steps = tuple(stored(page, "steps").values())
        table = read_save(stored(page, "saves")[id], steps, Dice(None))
        assert steps[: len(history)] == history
        assert table.done == len(steps) >= len(history) + len(taps) - 1
        assert as_begun(table) == example("wolf-pack")  # every step can be undone
        assert not steps or button(page, "Undo").get_attribute("title") == f"Undo: {table.latest.label}"
        short += len(steps) < len(history) + len(taps)
        if life == KILLS:
            break

        history, taps = steps, []
        page.on("console", lambda line, taps=taps: line.text.startswith("tap ") and taps.append(line.text))
        with page.expect_console_message(lambda line: line.text == "tap 3"):
            page.evaluate(PLAY)
        time.sleep(chance.uniform(0, 0.5))
        kill(profile)
        with suppress(Error):
            page.wait_for_timeout(5000)  # it fails once all that the page said has been heard
        with suppress(Error):
            context.close()
    context.close()
    assert len(steps) >= 2 * KILLS
    print(f"{KILLS} kills in {len(steps)} steps; {short} lost the write in flight")
