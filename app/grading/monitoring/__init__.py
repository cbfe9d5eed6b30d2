"""What `/metrics` and `/healthz` report about grading."""
