"""Search in a collection: related posts, further reading and external interests."""
