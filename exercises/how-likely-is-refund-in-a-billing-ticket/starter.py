def word_probability(tickets, word, topic):
    """The chance of the word given the topic, with add-one smoothing."""
    # Your code here.
