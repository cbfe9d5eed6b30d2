def soft_margin_loss(w, b, X, y, C):
    """Half the squared length of w, plus C times the total slack."""
    # Your code here.
