def fair_gap(jobs):
    """New less old, within each kind of job, weighted by its size."""
    # Your code here.
