def predict_cones(hour, past_hours, cones_sold, k):
    """The mean number of cones sold in the k past hours nearest to this one."""
    # Your code here.
