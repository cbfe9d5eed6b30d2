def report_card(actual, predicted):
    """Each label's precision, recall, F1 and support."""
    # Your code here.
