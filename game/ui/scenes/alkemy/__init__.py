"""What Alkemy's scenarios share in the window."""
