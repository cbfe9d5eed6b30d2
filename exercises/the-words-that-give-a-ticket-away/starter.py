def telltale_words(tickets, topic, n):
    """The n words that most favour the topic, strongest first."""
    # Your code here.
