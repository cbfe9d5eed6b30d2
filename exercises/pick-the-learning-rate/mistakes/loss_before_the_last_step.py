"""Your loss is one step out of date: it comes from the errors that the last step started with. Work
the errors out once more, when the walk is over."""

right_loss = final_loss


def final_loss(xs, ys, rate, steps):
    return right_loss(xs, ys, rate, steps - 1)
