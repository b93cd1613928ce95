import asyncio

from casino import turnstile


def most_at_once(pages, page_waits_for_all):
    running, most = set(), 0

    async def main():
        all_in = asyncio.Barrier(pages)

        async def page(scope, receive, send):
            nonlocal most
            running.add(scope)
            most = max(most, len(running))
            await (all_in.wait() if page_waits_for_all else asyncio.sleep(0))
            running.remove(scope)

        application = turnstile.taking_turns(page)
        await asyncio.gather(*(application(number, None, None) for number in range(pages)))

    asyncio.run(main())
    return most


def test_pages_go_two_at_a_time(monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_TURN_SECONDS", 600)
    assert most_at_once(20, page_waits_for_all=False) == 2


def test_slow_pages_do_not_keep_the_others_out(monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_TURN_SECONDS", 0.01)
    assert most_at_once(6, page_waits_for_all=True) == 6
