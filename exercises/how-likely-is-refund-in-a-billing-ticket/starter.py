def word_probability(tickets, word, topic):
    """The smoothed chance of the word, given the topic."""
    # Your code here.
