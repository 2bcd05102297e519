"""Code in the portable subset that only ports run."""
