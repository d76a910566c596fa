"""InterestFinder, by Ku, Lee and Chen."""
