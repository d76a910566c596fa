"""Search in a collection, for further reading and external interests."""
