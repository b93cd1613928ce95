import asyncio
from functools import partial

from nights import poller


def test_the_loop_has_a_turn_between_slow_listeners_and_one_who_left_hears_nothing(monkeypatch):
    monkeypatch.setattr(poller, "TURN_SECONDS", -1)
    news, heard = poller.Poller(lambda: "news"), []

    async def main():
        have_left = asyncio.Event()

        def all_leave():
            for each in everyone:
                news.leave(each)
            have_left.set()

        def hear(reading):
            heard.append(reading)
            asyncio.get_running_loop().call_soon(all_leave)

        everyone = [partial(hear) for _ in range(3)]
        for each in everyone:
            news.join(each)
        await have_left.wait()
        await asyncio.sleep(0)

    asyncio.run(asyncio.wait_for(main(), 60))
    assert heard == ["news"]
