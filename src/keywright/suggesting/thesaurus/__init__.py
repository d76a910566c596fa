"""What an imported vocabulary says by itself: its labels in every language, and its hierarchy."""
