"""Queues submissions and grades them. The web server uses it through `service.GradingService`."""
