def sort_tickets(tickets, texts):
    """The likeliest topic of each text, by Naive Bayes."""
    # Your code here.
