import re
from dataclasses import dataclass


@dataclass
class Topic:
    name: str
    tickets: int
    words: list


def words(text):
    return re.findall("[a-z]+", text.lower())


def sort_tickets(tickets, texts):
    topics = []
    for name in sorted({name for _, name in tickets}):
        own = [text for text, label in tickets if label == name]
        topics.append(Topic(name, len(own), words(" ".join(own))))
    vocabulary = {word for topic in topics for word in topic.words}
    print(len(vocabulary), "words")
    answers = []
    for text in texts:
        beliefs = [topic.tickets for topic in topics]
        for word in words(text):
            if word in vocabulary:
                for i, topic in enumerate(topics):
                    beliefs[i] *= (topic.words.count(word) + 1) / (
                        len(topic.words) + len(vocabulary)
                    )
                beliefs = [belief / max(beliefs) for belief in beliefs]
        answers.append(topics[beliefs.index(max(beliefs))].name)
    return answers
