"""Who is in a class, and how a user's account is linked to an enrolment."""
