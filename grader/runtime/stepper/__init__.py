"""Records a cell's run so that a learner can step through it."""
