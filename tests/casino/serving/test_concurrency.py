import asyncio

from casino.serving import concurrency


def most_at_once(pages, page_waits_for_all, methods=("GET",)):
    running, most = set(), 0

    async def main():
        all_in = asyncio.Barrier(pages)

        async def page(scope, receive, send):
            nonlocal most
            running.add(scope["number"])
            most = max(most, len(running))
            await (all_in.wait() if page_waits_for_all else asyncio.sleep(0))
            running.remove(scope["number"])

        application = concurrency.limit_concurrency(page)
        scopes = [{"number": n, "method": methods[n % len(methods)]} for n in range(pages)]
        await asyncio.gather(*(application(scope, None, None) for scope in scopes))

    asyncio.run(main())
    return most


def test_pages_go_one_at_a_time(monkeypatch):
    monkeypatch.setattr(concurrency, "LONGEST_TURN_SECONDS", 600)
    assert most_at_once(20, page_waits_for_all=False) == 1


def test_forms_that_wait_do_not_take_the_turns_of_other_pages(monkeypatch):
    monkeypatch.setattr(concurrency, "LONGEST_TURN_SECONDS", 600)
    assert most_at_once(2, page_waits_for_all=True, methods=("POST", "GET")) == 2


def test_slow_pages_do_not_keep_the_others_out(monkeypatch):
    monkeypatch.setattr(concurrency, "LONGEST_TURN_SECONDS", 0.01)
    assert most_at_once(6, page_waits_for_all=True) == 6


def test_past_the_bound_a_page_is_turned_away_but_a_monitor_is_not(monkeypatch):
    monkeypatch.setattr(concurrency, "MOST_IN_HAND", 5)
    monkeypatch.setattr(concurrency, "LONGEST_TURN_SECONDS", 600)

    async def main():
        done = asyncio.Event()

        async def page(scope, receive, send):
            if scope["path"] == "/slow/":
                await done.wait()
            await send({"status": 200})

        application = concurrency.with_own_lane(frozenset({"/healthz"}), page)

        async def get(path):
            sent = asyncio.Queue()
            scope = {"path": path, "method": "GET", "headers": [(b"accept-language", b"es")]}
            await application(scope, None, sent.put)
            return sent.get_nowait() | ({} if sent.empty() else sent.get_nowait())

        crowd = [asyncio.create_task(get("/slow/")) for _ in range(5)]
        await asyncio.sleep(0)
        refused = await get("/")
        assert refused["status"] == 503
        assert (b"Retry-After", b"5") in refused["headers"]
        assert b'<html lang="es">' in refused["body"]
        assert (await get("/healthz"))["status"] == 200
        done.set()
        assert [each["status"] for each in await asyncio.gather(*crowd)] == [200] * 5
        assert (await get("/"))["status"] == 200

    asyncio.run(asyncio.wait_for(main(), 60))
