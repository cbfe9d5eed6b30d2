"""The runtime's entry points: one for the browser and one for the sandbox."""
