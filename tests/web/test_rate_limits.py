import pytest
from fastapi import HTTPException

from app.web.rate_limits import GUESTS, SUBMISSIONS, Rate, RateLimiter
from tests.support.servers import as_guest


def test_a_limit_refills_at_its_rate():
    clock = [0.0]
    rates, rate = RateLimiter(True, lambda: clock[0]), Rate("tries", burst=3, per_minute=6)
    for _ in range(3):
        rates.spend(rate, "ada")
    with pytest.raises(HTTPException) as refusal:
        rates.spend(rate, "ada")
    assert refusal.value.headers == {"Retry-After": "10"}
    rates.spend(rate, "bo")
    clock[0] += 10
    rates.spend(rate, "ada")
    with pytest.raises(HTTPException):
        rates.spend(rate, "ada")


def test_submissions_are_limited_per_user_and_one_address_can_create_many_guests(make_client):
    client = make_client(rate_limits=True)
    client.app.state.site.rates.clock = lambda: 0.0
    as_guest(client)
    again = {"json": {"code": ""}, "headers": {"Idempotency-Key": "k"}}
    url = "/api/v1/exercises/mean/submissions"
    replies = [client.post(url, **again) for _ in range(SUBMISSIONS.burst + 1)]
    assert [reply.status_code for reply in replies].index(429) == SUBMISSIONS.burst
    assert replies[-1].headers["Retry-After"] == "3"
    for _ in range(500):
        client.app.state.site.rates.spend(GUESTS, "testclient")
    as_guest(client)
    assert client.post(url, **again).status_code == 202


def test_past_the_queues_depth_a_submission_is_refused_at_once(make_client):
    client = as_guest(make_client(queue_depth=2))
    url, endless = "/api/v1/exercises/mean/submissions", {"code": "while True: pass"}
    replies = [client.post(url, json=endless) for _ in range(6)]
    accepted = [reply for reply in replies if reply.status_code == 202]
    assert replies[-1].status_code == 429 and "Retry-After" in replies[-1].headers
    stored = client.get("/api/ui/exercises/mean/submissions").json()["submissions"]
    assert len(stored) == len(accepted)
