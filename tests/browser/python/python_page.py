"""Loads static/python on an otherwise empty page, and runs jobs there."""

import json

from app.web.files.assets import asset_url

SET_UP = """async (script) => {
  window.python = (await import(script)).createPython();
  window.begin = (method, job) => {
    const events = (window.events = []);
    window.prompts = [];
    const onEvent = (event) => events.push(event);
    const onInput = (prompt) => new Promise((answer) => prompts.push({ prompt, answer }));
    const { signal } = (window.controller = new AbortController());
    const result = python[method]({ name: "cell", onEvent, onInput, signal, ...job });
    window.finished = result.then((result) => ({ result, events }));
  };
}"""


class PythonPage:
    def __init__(self, page, origin):
        self.page = page
        page.goto(f"{origin}/healthz")
        page.evaluate(SET_UP, asset_url("python.js"))

    def begin(self, source, method="run", **job):
        self.page.evaluate(
            "([method, job]) => begin(method, job)", [method, {"source": source, **job}]
        )

    def finish(self):
        """Wait for the job that `begin` started, and return its result and events."""
        self.until("window.finished.then(() => true)")
        # Playwright transfers one string much faster than a chart's thousands of numbers.
        finished = json.loads(self.page.evaluate("finished.then(JSON.stringify)"))
        return finished["result"], finished["events"]

    def run(self, source, method="run", **job):
        self.begin(source, method, **job)
        return self.finish()

    def value(self, source, **job):
        """Run a cell and return the text of its last expression."""
        status, events = self.run(source, **job)
        assert status == "ok", events
        return events[-1]["text"]

    def until(self, condition):
        # wait_for_function needs eval, which the page's content security policy forbids.
        self.page.evaluate(f"""() => new Promise((resolve, reject) => {{
          setTimeout(reject, 60_000, new Error("Still waiting"));
          const look = async () => (await ({condition})) ? resolve() : setTimeout(look, 5);
          look();
        }})""")

    def stop(self):
        self.page.evaluate("controller.abort()")
        return self.finish()

    def answer(self, line):
        """Answer the next input(), and return its prompt."""
        self.until("prompts.length")
        return self.page.evaluate(
            "(line) => { const asked = prompts.shift(); asked.answer(line); return asked.prompt; }",
            line,
        )

    @property
    def generation(self):
        return self.page.evaluate("python.generation")

    def plan(self, sources, **job):
        return self.page.evaluate("([sources, job]) => python.plan(sources, job)", [sources, job])
