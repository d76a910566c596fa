"""A live WordPress site, read and tagged over its REST API."""
