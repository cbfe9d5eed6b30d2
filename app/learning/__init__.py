"""What each learner has done, and what is left for them to do."""
