"""Etude: the web application, its commands and the rules behind them."""
