"""Lets tests in one process use a learner's objects in another, as if they were local.

    tests' process  <── requests and replies, relayed by the grader ──>  learner's process

Both processes run this same code, and take turns: while one waits for a reply, it answers the
other's requests, which is how callbacks work. Values are copied (`wire`), and copies of containers
are kept equal (`shared`). Any other object stays where it is, and the other side gets a proxy for
it (`proxies`), whose every use is a request (`connection`, `operations`).

One side is *guarded*: it has secrets, and does not trust the other. Usually that is the tests'
side. It limits what the other may reach (`access`), finds only harmless classes by name (`names`),
and does its own comparisons wherever it can (`operators`).
"""
