from tests.support.courses import exercise, write

RENAMES = """
    [[renamed]]
    sum = "add"
    "ml/1" = "ml/2"
    "ml/2" = "ml/3"
    [[renamed]]
    add = "total"
    "ml/3" = "stats/1"
"""


def test_an_old_address_leads_to_the_new_one_unless_it_is_in_use(make_client, tmp_path):
    files = {f"lessons/{name}-a.md": "# A" for name in ("ml/2", "stats/1")} | exercise("total")
    client = make_client(write(tmp_path / "birds", files | {"course.toml": RENAMES}))

    def reply_to(address):
        reply = client.get(address, follow_redirects=False)
        return reply.status_code, reply.headers.get("Location")

    assert reply_to("/exercises/sum?from=lms") == (307, "/exercises/total?from=lms")
    assert reply_to("/learn/ml/01") == (307, "/learn/ml/2")
    assert reply_to("/learn/ml/3") == (307, "/learn/stats/1")
    assert reply_to("/learn/ml/2") == (200, None)
    assert reply_to("/exercises/other") == reply_to("/learn/ml/9") == (404, None)
