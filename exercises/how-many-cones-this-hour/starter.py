def predict_cones(hour, past_hours, cones_sold, k):
    """The mean of the cones sold in the k nearest past hours."""
    # Your code here.
