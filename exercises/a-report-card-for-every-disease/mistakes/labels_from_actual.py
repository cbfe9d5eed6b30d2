"""Your report leaves out a disease that was predicted but that nobody had. Those false alarms are
worth knowing about. Take the labels from both lists."""


def report_card(actual, predicted):
    return {label: marks(actual, predicted, label) for label in set(actual)}
