"""What is known of a question before any gold: from its codebook, and from outside labels."""
