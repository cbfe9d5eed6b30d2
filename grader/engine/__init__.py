"""What every kind of exercise shares: choosing the kind, and running code in the sandbox."""
