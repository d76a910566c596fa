"""The default method for readers' interests: candidates, features and training."""
